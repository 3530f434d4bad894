package dev.daybook.adapters.parquet;

import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.DataLoader;
import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.OutputWriter;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads and writes whole files of boxed rows, through the interfaces that the engine calls. */
final class ParquetFiles {
    private ParquetFiles() {}

    static DataFile open(Path file) throws IOException {
        DataLoader loader = ServiceLoader.load(DataLoader.class).findFirst().orElseThrow();
        return loader.open(new LoadRequest(file, file.getFileName().toString(), List.of(), Map.of()));
    }

    /** The positions of the columns that are not nested. */
    static int[] flatColumns(DataFile file) {
        return IntStream.range(0, file.columns().size())
                .filter(i -> !file.columns().get(i).type().equals(ColumnType.NESTED))
                .toArray();
    }

    static List<Batch> batches(Path path) throws IOException {
        DataFile file = open(path);
        int[] columns = flatColumns(file);
        List<Batch> batches = new ArrayList<>();
        for (Split split : file.splits()) {
            try (SplitReader reader = split.open(columns)) {
                for (int size = reader.next(); size > 0; size = reader.next()) {
                    List<Vector> vectors = new ArrayList<>();
                    for (int column : columns) {
                        vectors.add(reader.read(column, null));
                    }
                    batches.add(new Batch(size, vectors));
                }
            }
        }
        return batches;
    }

    static List<Column> columns(Path path) throws IOException {
        DataFile file = open(path);
        return Arrays.stream(flatColumns(file)).mapToObj(file.columns()::get).toList();
    }

    /** A column's values. They are boxed only after the reader has closed, as vectors must outlive it. */
    static List<Object> values(Path path, String name) throws IOException {
        List<Column> columns = columns(path);
        int index = Column.indexOf(columns, name);
        List<Object> values = new ArrayList<>();
        for (Batch batch : batches(path)) {
            values.addAll(boxed(batch.column(index), columns.get(index).type()));
        }
        return values;
    }

    static List<Object> boxed(Vector vector, ColumnType type) {
        return IntStream.range(0, vector.size())
                .mapToObj(row -> Boxing.get(vector, type, row))
                .toList();
    }

    static FlatVector vector(ColumnType type, List<?> values) {
        VectorBuilder builder = new VectorBuilder(type, values.size());
        values.forEach(builder::add);
        return builder.build();
    }

    /** Writes one column, named {@code v}, with a batch for each vector. */
    static Path write(Path file, ColumnType type, List<? extends Vector> vectors) throws IOException {
        List<Batch> batches = vectors.stream()
                .map(vector -> new Batch(vector.size(), List.of(vector)))
                .toList();
        return write(file, List.of(new Column("v", type)), batches, Map.of());
    }

    static Path write(Path file, List<Column> columns, List<Batch> batches, Map<String, String> options)
            throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            FileEncoder encoder = writer().create(out, columns, options);
            FileEncoder.SegmentEncoder segment = encoder.newSegmentEncoder();
            for (int i = 0; i < batches.size(); i++) {
                segment.add(batches.get(i));
                if (segment.isFull() || i == batches.size() - 1) {
                    segment.seal().append();
                }
            }
            encoder.finish();
        }
        return file;
    }

    static OutputWriter writer() {
        return ServiceLoader.load(OutputWriter.class).findFirst().orElseThrow();
    }

    /** Rewrites a file's footer, to stand in for an old or faulty writer. */
    static void editFooter(Path file, Consumer<org.apache.parquet.format.FileMetaData> edit) throws IOException {
        Footer footer = Footer.read(file, "file");
        edit.accept(footer.metadata());
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(Files.readAllBytes(file), 0, (int) footer.dataEnd());
        org.apache.parquet.format.Util.writeFileMetaData(footer.metadata(), out);
        out.writeBytes(PlainEncoder.littleEndian(out.size() - footer.dataEnd(), Integer.BYTES));
        out.writeBytes(PlainEncoder.littleEndian(Footer.MAGIC, Integer.BYTES));
        Files.write(file, out.toByteArray());
    }
}
