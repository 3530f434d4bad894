package dev.daybook.adapters.parquet;

import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.StampedFile;
import dev.daybook.adapters.io.StoredChunk;
import dev.daybook.adapters.parquet.FileColumn.Meaning;
import dev.daybook.planner.error.SystemFaults;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;

/** A chunk of one file that another can take as it is, without a page being decompressed. */
record CopiedChunk(Footer footer, FileColumn column, ColumnMetaData stored) implements StoredChunk, Chunk {
    /** Those that every reader knows. */
    private static final Set<Encoding> COMMON_ENCODINGS = Set.of(
            Encoding.PLAIN, Encoding.PLAIN_DICTIONARY, Encoding.RLE_DICTIONARY, Encoding.RLE, Encoding.BIT_PACKED);
    /** Those under which a stored value is the one that we would store. */
    private static final Set<Meaning> OWN_MEANINGS =
            Set.of(Meaning.AS_STORED, Meaning.TEXT, Meaning.DECIMAL, Meaning.MICROS);

    private static final int PIECE_BYTES = 1 << 18;

    /** Empty unless the chunk has statistics that can be trusted, since they go with it. */
    static Optional<StoredChunk> of(RowGroupSplit split, FileColumn column) {
        if (column.isNested() || !column.isOptional() || !OWN_MEANINGS.contains(column.meaning())) {
            return Optional.empty();
        }
        ColumnChunk chunk = column.chunkIn(split.group());
        ColumnMetaData stored = chunk.getMeta_data();
        ColumnStatistics known = TrustedStatistics.of(split.footer().metadata(), split.group(), column);
        boolean copiable = !chunk.isSetCrypto_metadata()
                && !chunk.isSetFile_path()
                && COMMON_ENCODINGS.containsAll(stored.getEncodings())
                && (!known.mayHaveValues() || (known.min() != null && known.max() != null))
                && stored.getStatistics().isSetNull_count();
        return copiable ? Optional.of(new CopiedChunk(split.footer(), column, stored)) : Optional.empty();
    }

    boolean suits(OutputColumn target, CompressionCodec codec) {
        return stored.getCodec() == codec
                && column.type().equals(target.type())
                && column.storage() == target.storage()
                && (column.storage() != org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY
                        || column.width() == target.element().getType_length());
    }

    @Override
    public ColumnMetaData placedAt(long position) {
        long start = PageStream.start(stored);
        Statistics statistics = stored.getStatistics().deepCopy();
        statistics.unsetMin();
        statistics.unsetMax();
        ColumnMetaData placed = new ColumnMetaData(
                        stored.getType(),
                        stored.getEncodings(),
                        stored.getPath_in_schema(),
                        stored.getCodec(),
                        stored.getNum_values(),
                        stored.getTotal_uncompressed_size(),
                        stored.getTotal_compressed_size(),
                        position + stored.getData_page_offset() - start)
                .setEncoding_stats(stored.getEncoding_stats())
                .setStatistics(statistics);
        return start < stored.getData_page_offset() ? placed.setDictionary_page_offset(position) : placed;
    }

    /** Checks on the way all that can be checked without decoding: the pages' lengths, rows and checksums. */
    @Override
    public void writeTo(OutputStream out) throws IOException {
        long start = PageStream.start(stored);
        long end = start + stored.getTotal_compressed_size();
        try (StampedFile file = open()) {
            PageStream pages = new PageStream(file, stored, footer.dataEnd());
            long position = start;
            for (long rows = 0; rows < stored.getNum_values(); ) {
                PageStream.Page page = reading(pages::next);
                CRC32 checksum = new CRC32();
                copy(pages.window(), position, page.position(), out);
                position = page.position() + page.header().getCompressed_page_size();
                copy(
                        pages.window(),
                        page.position(),
                        position,
                        page.header().isSetCrc() ? new CheckedOutputStream(out, checksum) : out);
                long rowsLeft = stored.getNum_values() - rows;
                rows += reading(() -> {
                    page.checkSum(checksum);
                    return page.rowsWithin(rowsLeft);
                });
            }
            copy(pages.window(), position, end, out);
        }
    }

    private StampedFile open() {
        try {
            return footer.open();
        } catch (IOException e) {
            throw SystemFaults.reading(footer.name(), e);
        }
    }

    private void copy(FileWindow window, long start, long end, OutputStream out) throws IOException {
        for (long position = start; position < end; position += PIECE_BYTES) {
            long from = position;
            int length = (int) Math.min(PIECE_BYTES, end - position);
            int at = reading(() -> window.load(from, length));
            out.write(window.data(), at, length);
        }
    }

    private interface Reading<T> {
        T get() throws IOException;
    }

    /** A failure here is the source's, and must not pass for a failure to write. */
    private <T> T reading(Reading<T> work) {
        try {
            try {
                return work.get();
            } catch (IOException | RuntimeException e) {
                throw UnreadableException.blame(footer.name() + ", column \"" + column.name() + "\"", e);
            }
        } catch (IOException e) {
            throw SystemFaults.reading(footer.name(), e);
        }
    }
}
