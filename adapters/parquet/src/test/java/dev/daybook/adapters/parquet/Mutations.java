package dev.daybook.adapters.parquet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Damages a valid file, mostly where its lengths and counts are. */
final class Mutations {
    private static final long[] EDGES = {
        0, 1, -1, 7, 127, 128, 1 << 20, 90_000_000, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 40, Long.MAX_VALUE
    };
    private static final int HEAD_BYTES = 64;

    private final Random random;

    Mutations(Random random) {
        this.random = random;
    }

    void damage(Path original, Path copy) throws IOException {
        byte[] bytes = Files.readAllBytes(original);
        Footer footer = Footer.read(original, "original");
        boolean editsFooter = random.nextInt(3) == 0;
        for (int times = editsFooter ? 0 : 1 + random.nextInt(3); times > 0; times--) {
            overwrite(bytes, (int) Math.min(bytes.length - 1, place(footer, bytes.length)));
        }
        Files.write(copy, bytes);
        if (editsFooter) {
            ParquetFiles.editFooter(copy, this::edit);
        }
    }

    private long place(Footer footer, int size) {
        ColumnChunk chunk = any(any(footer.metadata().getRow_groups()).getColumns());
        return switch (random.nextInt(8)) {
            case 0 -> random.nextInt(size);
            case 1 -> footer.dataEnd() + random.nextInt(size - (int) footer.dataEnd());
            case 2 -> chunk.getColumn_index_offset() + random.nextInt(HEAD_BYTES);
            case 3 ->
                (random.nextBoolean()
                                ? chunk.getOffset_index_offset()
                                : chunk.getMeta_data().getBloom_filter_offset())
                        + random.nextInt(HEAD_BYTES / 4);
            case 4 -> PageStream.start(chunk.getMeta_data()) + random.nextInt(HEAD_BYTES);
            default -> chunk.getMeta_data().getData_page_offset() + random.nextInt(HEAD_BYTES);
        };
    }

    private void overwrite(byte[] bytes, int at) {
        ByteSink patch = new ByteSink();
        switch (random.nextInt(5)) {
            case 0 -> patch.addByte(bytes[at] ^ (1 << random.nextInt(Byte.SIZE)));
            case 1 -> patch.addByte(random.nextInt());
            case 2 -> patch.addInt((int) edge());
            // The header of a list that states its size.
            case 3 -> {
                patch.addByte(0xF0 | random.nextInt(13));
                patch.addVarInt((int) edge());
            }
            default -> patch.addVarInt((int) edge());
        }
        System.arraycopy(patch.data(), 0, bytes, at, Math.min(patch.size(), bytes.length - at));
    }

    /** Changes that agree with each other, as random bytes never do. */
    private void edit(FileMetaData file) {
        RowGroup group = any(file.getRow_groups());
        int leaf = random.nextInt(group.getColumnsSize());
        ColumnChunk chunk = group.getColumns().get(leaf);
        ColumnMetaData stored = chunk.getMeta_data();
        SchemaElement element = file.getSchema().get(leaf + 1);
        switch (random.nextInt(12)) {
            case 0 -> {
                group.setNum_rows(edge());
                group.getColumns().forEach(each -> each.getMeta_data().setNum_values(group.getNum_rows()));
            }
            case 1 -> {
                element.setType(any(List.of(Type.values()))).setType_length((int) edge());
                file.getRow_groups()
                        .forEach(each ->
                                each.getColumns().get(leaf).getMeta_data().setType(element.getType()));
            }
            case 2 ->
                element.setLogicalType(any(file.getSchema()).getLogicalType())
                        .setConverted_type(any(List.of(ConvertedType.values())));
            case 3 -> element.setRepetition_type(any(List.of(FieldRepetitionType.values())));
            case 4 -> any(file.getSchema()).setNum_children((int) edge());
            case 5 -> stored.setCodec(any(List.of(CompressionCodec.values())));
            case 6 -> stored.setTotal_compressed_size(edge()).setTotal_uncompressed_size(edge());
            case 7 -> stored.setData_page_offset(edge()).setDictionary_page_offset(edge());
            case 8 ->
                stored.setStatistics(any(group.getColumns()).getMeta_data().getStatistics());
            case 9 -> stored.setBloom_filter_length((int) edge());
            case 10 -> chunk.setColumn_index_length((int) edge());
            default -> {
                ColumnMetaData other = any(group.getColumns()).getMeta_data();
                stored.setData_page_offset(other.getData_page_offset())
                        .setDictionary_page_offset(other.getDictionary_page_offset())
                        .setTotal_compressed_size(other.getTotal_compressed_size());
            }
        }
    }

    private long edge() {
        return EDGES[random.nextInt(EDGES.length)];
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
