package dev.daybook.adapters.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.calcite.avatica.util.ByteString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetWriterTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "10000, false, snappy",
        "10000, hash(i + 1) % 5 = 0, zstd",
        "300, i % 3000 < 2900, gzip",
        "7, i % 2 = 0, lz4",
        "1, false, none",
        "7, true, Snappy"
    })
    void duckDbReadsEveryTypeAndItsStatisticsHold(int distinct, String isNull, String codec) throws Exception {
        Path original = Samples.allTypes(folder.resolve("in.parquet"), 9000, distinct, isNull);
        List<Column> columns = ParquetFiles.columns(original);

        Path copy = ParquetFiles.write(file(), columns, ParquetFiles.batches(original), Map.of("compression", codec));

        assertThat(ParquetFiles.columns(copy)).isEqualTo(columns);
        DuckDb.assertAgrees(copy, original);
        DuckDb.assertAgrees(copy, copy);
        for (int i = 0; i < columns.size(); i++) {
            assertStatisticsHold(
                    copy, i, ParquetFiles.values(copy, columns.get(i).name()));
        }
    }

    /** The shape and variety of the vectors change within a chunk, so that it turns plain at every sort of moment. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void writesAnyMixOfVectors(int seed) throws Exception {
        Random random = new Random(seed);
        ColumnType type = List.of(ColumnType.STRING, ColumnType.INTEGER, ColumnType.decimal(38, 2), ColumnType.DOUBLE)
                .get(seed % 4);
        List<Vector> vectors = new ArrayList<>();
        List<Object> expected = new ArrayList<>();
        for (int batch = 0; batch < 50; batch++) {
            Vector vector = randomVector(random, type, 1 << (batch < 20 ? seed * 2 : random.nextInt(31)), batch > 40);
            vectors.add(vector);
            expected.addAll(ParquetFiles.boxed(vector, type));
        }

        assertWrites(type, vectors, expected);
    }

    @Test
    void writesDictionariesOfEveryWidth() throws Exception {
        for (int width = 1; width <= 17; width++) {
            long distinct = (1L << (width - 1)) + 1;
            long[] values = LongStream.range(0, distinct * 2 + 100)
                    .map(i -> i / 2 % distinct)
                    .toArray();

            assertWrites(
                    ColumnType.INTEGER,
                    List.of(new LongVector(values, null)),
                    Arrays.stream(values).boxed().toList());
        }
    }

    @Test
    void keepsADictionaryOnlyForValuesThatRecur() throws Exception {
        Random random = new Random(1);
        List<Column> columns =
                List.of(new Column("journal", ColumnType.INTEGER), new Column("account", ColumnType.INTEGER));
        List<Batch> batches = IntStream.range(0, 10)
                .mapToObj(batch -> new Batch(
                        4000,
                        List.of(
                                new LongVector(
                                        LongStream.range(0, 4000)
                                                .map(row -> batch * 1000L + row / 4)
                                                .toArray(),
                                        null),
                                new LongVector(random.longs(4000, 0, 20_000).toArray(), null))))
                .toList();

        ParquetFiles.write(file(), columns, batches, Map.of());

        assertThat(ParquetFiles.batches(file()).get(0).columns())
                .hasExactlyElementsOfTypes(LongVector.class, DictionaryVector.class);
    }

    @Test
    void boundsCoverValuesTooLongToState() throws Exception {
        List<String> texts = List.of(
                "a" + "€".repeat(50),
                "z" + Character.toString(Character.MAX_CODE_POINT).repeat(50));
        assertWrites(ColumnType.STRING, List.of(ParquetFiles.vector(ColumnType.STRING, texts)), texts);

        for (String hex : List.of("01" + "ff".repeat(100), "ff".repeat(100))) {
            List<ByteString> bytes = List.of(ByteString.of(hex, 16));
            assertWrites(ColumnType.BINARY, List.of(ParquetFiles.vector(ColumnType.BINARY, bytes)), bytes);
        }
    }

    @Test
    void writesValuesLargerThanAPage() throws Exception {
        List<String> texts = List.of("a".repeat(5_000_000), "b", "c".repeat(5_000_000));
        Vector vector = ParquetFiles.vector(ColumnType.STRING, texts);

        assertWrites(
                ColumnType.STRING,
                List.of(vector, vector),
                Stream.concat(texts.stream(), texts.stream()).toList());
    }

    @Test
    void eachRowGroupHasItsOwnStatistics() throws Exception {
        List<Vector> vectors = List.of(
                ConstantVector.of(ColumnType.STRING, "b", 1 << 20), ConstantVector.of(ColumnType.STRING, "a", 3));

        ParquetFiles.write(file(), ColumnType.STRING, vectors);

        assertThat(ParquetFiles.open(file()).splits())
                .extracting(split -> split.statistics(0))
                .containsExactly(ColumnStatistics.constant("b"), ColumnStatistics.constant("a"));
        assertThat(DuckDb.values(file(), "count(*) FILTER (v = 'a')", ColumnType.INTEGER))
                .containsExactly(3L);
    }

    @Test
    void aFileWithNoRowsKeepsItsColumns() throws Exception {
        ParquetFiles.write(file(), ColumnType.DATE, List.of());

        assertThat(ParquetFiles.columns(file())).containsExactly(new Column("v", ColumnType.DATE));
        assertThat(DuckDb.values(file(), "v", ColumnType.DATE)).isEmpty();
    }

    @Test
    void refusesADecimalTooLargeForItsColumn() {
        List<Vector> vectors = List.of(new LongVector(new long[] {5_000_000_000L}, null));

        assertThatThrownBy(() -> ParquetFiles.write(file(), ColumnType.decimal(9, 2), vectors))
                .hasMessageContainingAll("OVERFLOW", "50000000.00");
    }

    @Test
    void reportsEveryBadOption() {
        assertThatThrownBy(() -> ParquetFiles.writer().validate(Map.of("compression", "snapy", "level", "3")))
                .hasMessageContainingAll("INVALID_DEFINITION", "\"snappy\"", "\"level\"");
    }

    private Path file() {
        return folder.resolve("out.parquet");
    }

    private void assertWrites(ColumnType type, List<Vector> vectors, List<?> expected) throws Exception {
        Path file = ParquetFiles.write(Files.createTempFile(folder, "out", ".parquet"), type, vectors);

        assertThat(DuckDb.values(file, "v", type)).isEqualTo(expected);
        assertThat(ParquetFiles.values(file, "v")).isEqualTo(expected);
        assertStatisticsHold(file, 0, expected);
    }

    /** Bounds are the true extremes, except that those of long values and of doubles with NaN may be wider. */
    private static void assertStatisticsHold(Path file, int column, List<?> values) throws IOException {
        ColumnStatistics stated =
                Iterables.getOnlyElement(ParquetFiles.open(file).splits()).statistics(column);
        List<?> present = values.stream().filter(Objects::nonNull).toList();
        assertThat(stated.mayHaveNulls()).isEqualTo(present.size() < values.size());
        assertThat(stated.mayHaveValues()).isEqualTo(!present.isEmpty());
        if (present.isEmpty()) {
            return;
        }
        Object least = Collections.min(present, Values::compare);
        Object greatest = Collections.max(present, Values::compare);
        if (greatest.equals(Double.NaN) || isLong(least) || isLong(greatest)) {
            assertThat(stated.min() == null || Values.compare(stated.min(), least) <= 0)
                    .isTrue();
            assertThat(stated.max() == null || Values.compare(stated.max(), greatest) >= 0)
                    .isTrue();
        } else {
            assertThat(Values.compare(stated.min(), least))
                    .as("%s for %s", stated, least)
                    .isZero();
            assertThat(Values.compare(stated.max(), greatest))
                    .as("%s for %s", stated, greatest)
                    .isZero();
        }
    }

    private static boolean isLong(Object value) {
        return value.toString().getBytes(UTF_8).length > 64;
    }

    private static Vector randomVector(Random random, ColumnType type, int distinct, boolean wide) {
        int size = 1 + random.nextInt(Batch.TARGET_SIZE);
        double nullShare = List.of(0.0, 0.0, 0.2, 1.0).get(random.nextInt(4));
        FlatVector flat = ParquetFiles.vector(
                type,
                IntStream.range(0, size)
                        .mapToObj(row -> random.nextDouble() < nullShare
                                ? null
                                : value(type, random.nextInt(distinct) - distinct / 2, wide))
                        .toList());
        return switch (random.nextInt(5)) {
            case 0 -> new ConstantVector(flat.take(new int[1]), size);
            case 1 ->
                new DictionaryVector(
                        random.ints(1 + random.nextInt(size), 0, size).toArray(), flat);
            default -> flat;
        };
    }

    private static Object value(ColumnType type, long n, boolean wide) {
        return switch (type.kind()) {
            case STRING -> "journal entry é".substring(0, Math.floorMod(n, 16)) + n;
            case DECIMAL -> BigDecimal.valueOf(n, 2).scaleByPowerOfTen(wide ? 25 : 0);
            case DOUBLE -> n / 3.0;
            default -> Long.valueOf(n);
        };
    }
}
