package dev.daybook.adapters.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ParquetLoaderTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "10000, false, snappy, V1",
        "10000, hash(i + 1) % 5 = 0, zstd, V2",
        "1000, hash(i + 1) % 5 = 0, brotli, V1",
        "300, i % 3000 < 2900, gzip, V1",
        "7, i % 2 = 0, lz4_raw, V2",
        "1, false, uncompressed, V1",
        "7, true, snappy, V1"
    })
    void readsEveryFlatTypeAsDuckDbDoes(int distinct, String isNull, String codec, String version) throws Exception {
        Path file = Samples.allTypes(
                folder.resolve("f.parquet"),
                9000,
                distinct,
                isNull,
                "COMPRESSION " + codec,
                "PARQUET_VERSION " + version,
                "ROW_GROUP_SIZE 6144");

        DuckDb.assertAgrees(file, file);
        assertPicksAgreeWithWholeReads(file);
    }

    @ParameterizedTest
    @EnumSource(WriterVersion.class)
    void readsSmallPagesThatFallBackFromTheirDictionary(WriterVersion version) throws Exception {
        String fields = """
                required int64 id; optional binary code (STRING); optional double rate; optional boolean flag;
                optional binary amount (DECIMAL(30,2)); optional int64 sparse; required int32 clock (TIME(MILLIS,false));
                """;
        Path file = Samples.fromParquetJava(folder.resolve("f.parquet"), version, fields, 20_000, (group, row) -> {
            int n = row < 6000 ? row % 20 : row;
            group.append("id", (long) n).append("clock", n * 1000);
            if (row % 7 != 0) {
                byte[] amount =
                        BigInteger.valueOf(n - 10).pow(row < 15_000 ? 3 : 5).toByteArray();
                group.append("code", "c" + n)
                        .append("rate", n / 8.0)
                        .append("flag", n % 3 == 0)
                        .append("amount", Binary.fromConstantByteArray(amount));
            }
            if (row % 2500 == 0) {
                group.append("sparse", (long) row);
            }
        });

        DuckDb.assertAgrees(file, file);
        assertPicksAgreeWithWholeReads(file);
    }

    @Test
    void readsTheSameInstantFromEveryUnit() throws Exception {
        LocalDateTime instant = LocalDateTime.parse("1969-12-31T23:59:59.123");
        String fields = """
                required int96 legacy; required int64 millis (TIMESTAMP(MILLIS,true));
                required int64 micros (TIMESTAMP(MICROS,true)); required int64 nanos (TIMESTAMP(NANOS,true));
                """;
        Path file = Samples.fromParquetJava(
                folder.resolve("f.parquet"),
                WriterVersion.PARQUET_1_0,
                fields,
                1,
                (group, row) -> group.append(
                                "legacy",
                                new NanoTime(2_440_587, instant.toLocalTime().toNanoOfDay()))
                        .append("millis", -877L)
                        .append("micros", -877_000L)
                        .append("nanos", -876_999_001L));

        for (String column : List.of("legacy", "millis", "micros", "nanos")) {
            assertThat(ParquetFiles.values(file, column)).as(column).containsExactly(instant);
        }
        assertThat(ParquetFiles.open(file).splits().get(0).statistics(0))
                .isEqualTo(new ColumnStatistics(null, null, false, true));
    }

    @Test
    void readsHalfFloats() throws Exception {
        int[] bits = {0x3C00, 0xC100, 0x0001, 0x7C00, 0x7E00};
        Path file = Samples.fromParquetJava(
                folder.resolve("f.parquet"),
                WriterVersion.PARQUET_1_0,
                "required fixed_len_byte_array(2) v (FLOAT16);",
                bits.length,
                (group, row) ->
                        group.append("v", Binary.fromConstantByteArray(PlainEncoder.littleEndian(bits[row], 2))));

        assertThat(ParquetFiles.values(file, "v"))
                .containsExactly(1.0, -2.5, 0x1p-24, Double.POSITIVE_INFINITY, Double.NaN);
    }

    @Test
    void readsTypesFromBeforeLogicalAnnotations() throws Exception {
        Path file = DuckDb.write(
                folder.resolve("f.parquet"),
                "SELECT 'a' s, -1.50 d, DATE '2026-01-31' e, TIME '10:00:00' t, TIMESTAMP '2026-01-31 10:00:00' m,"
                        + " TIMESTAMP_MS '2026-01-31 10:00:00' k");
        List<Column> columns = ParquetFiles.columns(file);
        ParquetFiles.editFooter(file, footer -> footer.getSchema().forEach(element -> element.unsetLogicalType()));

        assertThat(ParquetFiles.columns(file)).isEqualTo(columns);
        DuckDb.assertAgrees(file, file);
    }

    @Test
    void passesNestedColumnsBy() throws Exception {
        Path file = DuckDb.write(folder.resolve("f.parquet"), "SELECT {a: 1, b: [2, 3]} AS s, [1] AS l, 5 AS v");

        assertThat(ParquetFiles.open(file).columns())
                .extracting(Column::type)
                .containsExactly(ColumnType.NESTED, ColumnType.NESTED, ColumnType.INTEGER);
        assertThat(ParquetFiles.values(file, "v")).containsExactly(5L);
    }

    @Test
    void batchesOfAChunkShareTheirEntries() throws Exception {
        Path file = DuckDb.write(
                folder.resolve("f.parquet"),
                "SELECT CASE WHEN i < 9000 OR i % 2 = 0 THEN 'c' || i % 5 END AS v FROM range(20000) t(i)");

        assertThat(ParquetFiles.batches(file).stream()
                        .map(batch -> ((DictionaryVector) batch.column(0)).entries())
                        .distinct())
                .hasSize(1);
    }

    @Test
    void refusesOptions() {
        LoadRequest request = new LoadRequest(folder, "f.parquet", List.of(), Map.of("delimiter", ";"));

        assertThatThrownBy(() -> new ParquetLoader().open(request))
                .hasMessageContainingAll("INVALID_DEFINITION", "delimiter");
    }

    /** The variable names a folder of files from the apache/parquet-testing repository. */
    @TestFactory
    @EnabledIfEnvironmentVariable(named = "PARQUET_TESTING", matches = ".+")
    Stream<DynamicTest> copiesTheFormatsOwnTestFiles() throws IOException {
        try (var files = Files.newDirectoryStream(Path.of(System.getenv("PARQUET_TESTING")), "*.parquet")) {
            return ImmutableList.copyOf(files).stream()
                    .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> {
                        Path copy = ParquetFiles.write(
                                folder.resolve(file.getFileName()),
                                ParquetFiles.columns(file),
                                ParquetFiles.batches(file),
                                Map.of());
                        DuckDb.assertAgrees(copy, file);
                        assertPicksAgreeWithWholeReads(file);
                        // DuckDB does not read the codec that the format has since replaced.
                        if (!file.toString().contains("hadoop_lz4")) {
                            DuckDb.assertAgrees(file, file);
                        }
                    }));
        }
    }

    /** Skips whole batches, and takes few, many or all of the rows of the others. */
    private static void assertPicksAgreeWithWholeReads(Path path) throws IOException {
        Random random = new Random(1);
        DataFile file = ParquetFiles.open(path);
        int[] columns = ParquetFiles.flatColumns(file);
        Iterator<Batch> wholes = ParquetFiles.batches(path).iterator();
        for (Split split : file.splits()) {
            try (SplitReader reader = split.open(columns)) {
                for (int size = reader.next(); size > 0; size = reader.next()) {
                    Batch whole = wholes.next();
                    for (int i = 0; i < columns.length; i++) {
                        double share = List.of(0.0, 0.001, 0.1, 0.9, 1.0).get(random.nextInt(5));
                        int[] rows = IntStream.range(0, size)
                                .filter(row -> random.nextDouble() < share)
                                .toArray();
                        if (rows.length > 0) {
                            ColumnType type = file.columns().get(columns[i]).type();
                            Vector picked = reader.read(columns[i], rows);
                            assertThat(ParquetFiles.boxed(picked, type))
                                    .isEqualTo(
                                            ParquetFiles.boxed(whole.column(i).take(rows), type));
                        }
                    }
                }
            }
        }
    }
}
