package dev.daybook.adapters.parquet;

import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.io.StoredChunk;
import dev.daybook.adapters.vector.Batch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** A file being written: its row groups as they are appended, then its footer. */
final class ParquetEncoder implements FileEncoder {
    /** As many as other writers put in a row group, so that one of theirs passes through whole. */
    private static final int FULL_ROWS = 1 << 20;

    private static final long FULL_BYTES = 32L << 20;

    private final OutputStream out;
    private final List<OutputColumn> columns;
    private final CompressionCodec codec;
    private final boolean copying;
    private final List<RowGroup> groups = new ArrayList<>();
    private long position;
    private long rowCount;

    ParquetEncoder(OutputStream out, List<OutputColumn> columns, CompressionCodec codec, boolean copying)
            throws IOException {
        this.copying = copying;
        this.out = out;
        this.columns = columns;
        this.codec = codec;
        writeInt(Footer.MAGIC);
    }

    @Override
    public SegmentEncoder newSegmentEncoder() {
        return new RowGroupEncoder();
    }

    @Override
    public boolean canCopy(int column, StoredChunk chunk) {
        return copying && chunk instanceof CopiedChunk ours && ours.suits(columns.get(column), codec);
    }

    @Override
    public synchronized void finish() throws IOException {
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("schema").setNum_children(columns.size()));
        columns.forEach(column -> schema.add(column.element()));
        FileMetaData metadata = new FileMetaData(1, schema, rowCount, groups)
                .setCreated_by("daybook version 0.1.0")
                .setColumn_orders(Collections.nCopies(columns.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(metadata, footer);
        footer.writeTo(out);
        writeInt(footer.size());
        writeInt(Footer.MAGIC);
        out.flush();
    }

    private synchronized void append(List<Chunk> chunks, long rows) throws IOException {
        RowGroup group = new RowGroup(new ArrayList<>(), 0, rows).setFile_offset(position);
        for (int column = 0; column < chunks.size(); column++) {
            Chunk chunk = chunks.get(column);
            ColumnMetaData placed = chunk.placedAt(position)
                    .setPath_in_schema(List.of(columns.get(column).name()));
            group.addToColumns(new ColumnChunk(0).setMeta_data(placed));
            group.setTotal_byte_size(group.getTotal_byte_size() + placed.getTotal_uncompressed_size());
            chunk.writeTo(out);
            position += placed.getTotal_compressed_size();
        }
        groups.add(group.setTotal_compressed_size(position - group.getFile_offset()));
        rowCount += rows;
    }

    private void writeInt(int value) throws IOException {
        byte[] bytes = new byte[Integer.BYTES];
        Words.putInt(bytes, 0, value);
        write(bytes);
    }

    private void write(byte[] bytes) throws IOException {
        out.write(bytes);
        position += bytes.length;
    }

    private final class RowGroupEncoder implements SegmentEncoder {
        private final PageCompressor compressor = new PageCompressor(codec);
        private final List<ChunkEncoder> chunks = columns.stream()
                .map(column -> new ChunkEncoder(column, compressor))
                .toList();
        private Map<Integer, StoredChunk> copied = Map.of();
        private long rows;

        @Override
        public void copy(Map<Integer, StoredChunk> stored) {
            copied = stored;
        }

        @Override
        public void add(Batch batch) throws IOException {
            for (int i = 0; i < chunks.size(); i++) {
                if (!copied.containsKey(i)) {
                    chunks.get(i).add(batch.column(i));
                }
            }
            rows += batch.size();
        }

        @Override
        public boolean isFull() {
            long bytes = 0;
            for (ChunkEncoder chunk : chunks) {
                bytes += chunk.byteSize();
            }
            return rows >= FULL_ROWS || bytes >= FULL_BYTES;
        }

        @Override
        public Segment seal() throws IOException {
            List<Chunk> sealed = new ArrayList<>();
            for (int i = 0; i < chunks.size(); i++) {
                sealed.add(
                        copied.get(i) instanceof CopiedChunk copy
                                ? copy
                                : chunks.get(i).seal());
            }
            copied = Map.of();
            long sealedRows = rows;
            rows = 0;
            return new Segment() {
                @Override
                public void append() throws IOException {
                    appendTo(ParquetEncoder.this);
                }

                @Override
                public void appendTo(FileEncoder file) throws IOException {
                    ((ParquetEncoder) file).append(sealed, sealedRows);
                }
            };
        }
    }
}
