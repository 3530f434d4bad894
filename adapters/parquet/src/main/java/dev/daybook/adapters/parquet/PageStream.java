package dev.daybook.adapters.parquet;

import static dev.daybook.adapters.parquet.UnreadableException.check;

import dev.daybook.adapters.io.StampedFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;

/** The pages of a chunk, in order. Only their headers are read until a body is asked for. */
final class PageStream {
    private static final String BAD_HEADER = "a page's header is damaged";

    /** A page that claims more than this is believed only if its chunk's size bears it out. */
    private static final int LARGE_PAGE = 1 << 24;

    private final ColumnMetaData chunk;
    private final FileWindow window;
    private final InputStream headers = new HeaderStream();
    private final long end;
    private long position;
    private byte[] reusable = {};

    /** A page whose body starts at this position in the file. */
    record Page(PageHeader header, long position) {
        int size() {
            return header.getUncompressed_page_size();
        }

        /** Zero unless it is a data page. */
        int rows() {
            return switch (header.getType()) {
                case DATA_PAGE -> header.getData_page_header().getNum_values();
                case DATA_PAGE_V2 -> header.getData_page_header_v2().getNum_values();
                default -> 0;
            };
        }

        int rowsWithin(long rowsLeft) {
            check(rows() <= rowsLeft, "a page is damaged: it has more rows than its row group");
            return rows();
        }

        void checkSum(CRC32 checksum) {
            check(
                    !header.isSetCrc() || (int) checksum.getValue() == header.getCrc(),
                    "a page is damaged: its checksum does not match");
        }
    }

    PageStream(StampedFile file, ColumnMetaData chunk, long dataEnd) {
        this.chunk = chunk;
        this.position = start(chunk);
        this.end = Math.min(dataEnd, position + chunk.getTotal_compressed_size());
        this.window = new FileWindow(file, end);
    }

    static long start(ColumnMetaData chunk) {
        // Writers say that there is no dictionary with a zero as well as by silence.
        long dictionary = chunk.getDictionary_page_offset();
        long data = chunk.getData_page_offset();
        return dictionary > 0 && dictionary < data ? dictionary : data;
    }

    FileWindow window() {
        return window;
    }

    Page next() throws IOException {
        PageHeader header = Thrift.read(new PageHeader(), headers, Math.max(0, end - position));
        Page page = new Page(header, position);
        check(header.getCompressed_page_size() >= 0 && page.size() >= 0 && page.rows() >= 0, BAD_HEADER);
        check(page.size() <= Math.max(LARGE_PAGE, chunk.getTotal_uncompressed_size()), BAD_HEADER);
        position += header.getCompressed_page_size();
        return page;
    }

    /**
     * A page's checked and decompressed body, followed by {@link Words#SLACK}.
     *
     * @param lasting whether the array must outlive the next call
     */
    byte[] body(Page page, boolean lasting) throws IOException {
        PageHeader header = page.header();
        int length = header.getCompressed_page_size();
        int start = window.load(page.position(), length);
        byte[] stored = window.data();
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(stored, start, length);
            page.checkSum(checksum);
        }
        // A page of the second version leaves its levels uncompressed, and may leave its values so too.
        DataPageHeaderV2 second = header.getData_page_header_v2();
        int levels = second == null
                ? 0
                : second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
        check(levels >= 0 && levels <= Math.min(length, page.size()), BAD_HEADER);
        CompressionCodec codec =
                second == null || second.isIs_compressed() ? chunk.getCodec() : CompressionCodec.UNCOMPRESSED;

        check(page.size() - levels <= Compression.maxExpandedLength(codec, length - levels), BAD_HEADER);
        byte[] body = buffer(Math.addExact(page.size(), Words.SLACK), lasting);
        System.arraycopy(stored, start, body, 0, levels);
        if (page.size() > levels) {
            Compression.decompress(codec, stored, start + levels, length - levels, body, levels, page.size() - levels);
        }
        return body;
    }

    private byte[] buffer(int length, boolean lasting) {
        if (lasting) {
            return new byte[length];
        } else if (reusable.length < length) {
            reusable = new byte[Math.max(length, length + length / 8)];
        }
        return reusable;
    }

    /** A header's length is known only once it has been parsed. */
    private final class HeaderStream extends InputStream {
        @Override
        public int read() {
            int at = window.load(position++, 1);
            return window.data()[at] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            int at = window.load(position, length);
            System.arraycopy(window.data(), at, target, offset, length);
            position += length;
            return length;
        }
    }
}
