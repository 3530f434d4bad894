package dev.daybook.adapters.parquet;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Files from other writers. */
final class Samples {
    /** A column of each flat type, as a function of the number {@code n}. */
    private static final List<String> EXPRESSIONS = List.of(
            "n % 3 = 0",
            "(n % 250 - 125)::TINYINT",
            "(n * 7 - 50000)::INTEGER",
            "(n - 5000) * 922337203685",
            "(4294967295 - n)::UINTEGER",
            "(18446744073709551615 - n::HUGEINT * 1000000000000000)::UBIGINT",
            "(n / 4)::FLOAT",
            "CASE n % 50 WHEN 1 THEN 'NaN'::DOUBLE WHEN 2 THEN '-inf'::DOUBLE ELSE n / 7 - 9 END",
            "((n - 5000) * 0.01)::DECIMAL(9,2)",
            "((n - 5000) * 12345.6789)::DECIMAL(18,4)",
            "((n - 5000) * 0.25)::DECIMAL(20,2)",
            "((n - 5000)::DECIMAL(7,0) * 123456789012345678901.123456789)::DECIMAL(38,9)",
            "repeat('é€x', n % 40) || n",
            "CASE WHEN n % 9 = 0 THEN '' ELSE 'J' || n END",
            "unhex(md5(n::VARCHAR))",
            "md5(n::VARCHAR)::UUID",
            "DATE '1960-01-01' + n::INTEGER",
            "TIME '00:00:00' + to_microseconds(n * 7654321)",
            "make_timestamp((n - 5000) * 987654321987)",
            "make_timestamp((n - 5000) * 987654321000)::TIMESTAMP_MS",
            "make_timestamp_ns(n * 987654321987)");

    private Samples() {}

    /**
     * Every flat type, from DuckDB.
     *
     * @param distinct how many values a column draws from, 10,000 at most
     * @param isNull a condition on the row number {@code i}
     */
    static Path allTypes(Path file, int rows, int distinct, String isNull, String... options) throws SQLException {
        String columns = IntStream.range(0, EXPRESSIONS.size())
                .mapToObj(c -> "CASE WHEN " + isNull + " THEN NULL ELSE " + EXPRESSIONS.get(c) + " END AS c" + c)
                .collect(Collectors.joining(", "));
        String numbers = "SELECT i, (hash(CASE WHEN i % 2000 < 200 THEN 0 ELSE i END) % " + distinct
                + ")::BIGINT AS n FROM range(" + rows + ") t(i)";
        return DuckDb.write(file, "SELECT " + columns + " FROM (" + numbers + ") ORDER BY i", options);
    }

    /** A file from Apache Parquet's own writer, with tiny pages and a dictionary that soon overflows. */
    static Path fromParquetJava(Path file, WriterVersion version, String fields, int rows, ObjIntConsumer<Group> fill)
            throws IOException {
        return fromParquetJava(
                file,
                fields,
                rows,
                writer -> writer.withWriterVersion(version)
                        .withPageRowCountLimit(700)
                        .withDictionaryPageSize(8192),
                fill);
    }

    static Path fromParquetJava(
            Path file,
            String fields,
            int rows,
            UnaryOperator<ExampleParquetWriter.Builder> settings,
            ObjIntConsumer<Group> fill)
            throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        try (var writer = settings.apply(ExampleParquetWriter.builder(new LocalOutputFile(file))
                        .withConf(new PlainParquetConfiguration())
                        .withType(schema))
                .build()) {
            for (int row = 0; row < rows; row++) {
                Group group = new SimpleGroup(schema);
                fill.accept(group, row);
                writer.write(group);
            }
        }
        return file;
    }
}
