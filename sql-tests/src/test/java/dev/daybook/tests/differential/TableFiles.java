package dev.daybook.tests.differential;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.DataLoader;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.Vector;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.jspecify.annotations.Nullable;

/** Stores tables with Apache Parquet's own writer, cut at random into files, row groups and pages, and reads outputs. */
final class TableFiles {
    private TableFiles() {}

    static void write(Table table, Path folder, Dice dice) throws IOException {
        Files.createDirectories(folder);
        MessageType schema = MessageTypeParser.parseMessageType(
                table.fields().stream().map(TableFiles::declaration).collect(joining(" ", "message row { ", " }")));
        int size = table.rows().size();
        int part = 0;
        for (List<Row> rows : Lists.partition(table.rows(), size / dice.between(1, 3) + 1)) {
            ExampleParquetWriter.Builder builder = ExampleParquetWriter.builder(
                            new LocalOutputFile(folder.resolve(part++ + ".parquet")))
                    .withConf(new PlainParquetConfiguration())
                    .withType(schema)
                    .withRowGroupRowCountLimit(size / dice.between(1, 8) + 1)
                    .withPageRowCountLimit(dice.pick(List.of(100, 20_000)));
            table.fields().forEach(field -> builder.withDictionaryEncoding(field.name(), dice.percent(60)));
            try (ParquetWriter<Group> writer = builder.build()) {
                for (Row row : rows) {
                    Group group = new SimpleGroup(schema);
                    table.fields().forEach(field -> add(group, field, row.get(field.name())));
                    writer.write(group);
                }
            }
        }
    }

    /** A file's rows, with integers as the model holds them. */
    static List<List<@Nullable Object>> read(Path path) throws IOException {
        DataLoader loader = ServiceLoader.load(DataLoader.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(each -> each.endings().contains(".parquet"))
                .findFirst()
                .orElseThrow();
        DataFile file = loader.open(new LoadRequest(path, path.toString(), List.of(), Map.of()));
        int[] columns = IntStream.range(0, file.columns().size()).toArray();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Split split : file.splits()) {
            try (SplitReader reader = split.open(columns)) {
                for (int size = reader.next(); size > 0; size = reader.next()) {
                    int first = rows.size();
                    IntStream.range(0, size).forEach(row -> rows.add(new ArrayList<>(columns.length)));
                    for (int column : columns) {
                        Vector vector = reader.read(column, null);
                        for (int row = 0; row < size; row++) {
                            Object value = Boxing.get(
                                    vector, file.columns().get(column).type(), row);
                            rows.get(first + row).add(value instanceof Long whole ? BigDecimal.valueOf(whole) : value);
                        }
                    }
                }
            }
        }
        return rows;
    }

    private static String declaration(Field field) {
        Type type = field.type();
        String template = switch (type.sort()) {
            case INTEGER -> "int64 %s";
            case DECIMAL ->
                (isLong(type) ? "int64" : "binary") + " %s (" + type.sql().toUpperCase(Locale.ROOT) + ")";
            case DOUBLE -> "double %s";
            case STRING -> "binary %s (STRING)";
            case BOOLEAN -> "boolean %s";
            case DATE -> "int32 %s (DATE)";
        };
        return "optional " + template.formatted(field.name()) + ";";
    }

    private static boolean isLong(Type type) {
        return type.precision() <= 18;
    }

    private static void add(Group group, Field field, @Nullable Object value) {
        String name = field.name();
        if (value instanceof BigDecimal number && isLong(field.type())) {
            group.add(name, number.unscaledValue().longValueExact());
        } else if (value instanceof BigDecimal number) {
            group.add(name, Binary.fromConstantByteArray(number.unscaledValue().toByteArray()));
        } else if (value instanceof Double number) {
            group.add(name, number);
        } else if (value instanceof String text) {
            group.add(name, text);
        } else if (value instanceof Boolean flag) {
            group.add(name, flag);
        } else if (value instanceof LocalDate day) {
            group.add(name, Math.toIntExact(day.toEpochDay()));
        }
    }
}
