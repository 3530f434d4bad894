package dev.daybook.adapters.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.planner.type.ColumnType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows are skipped on the word of statistics, so they may claim only what is certain. */
class StatisticsTest {
    @TempDir
    Path folder;

    @Test
    void aMaximumThatLeavesOutNaNIsUnknown() throws Exception {
        Path file = column("5::DOUBLE", "'NaN'::DOUBLE", "5");
        byte[] five = PlainEncoder.littleEndian(Double.doubleToLongBits(5), Double.BYTES);
        edit(file, stated -> stated.setMin_value(five).setMax_value(five).unsetNan_count());

        assertThat(statistics(file)).isEqualTo(new ColumnStatistics(5.0, null, false, true));
    }

    @Test
    void duckDbFindsTheNaNThatWeWrote() throws Exception {
        Path file = ParquetFiles.write(
                folder.resolve("f.parquet"),
                ColumnType.DOUBLE,
                List.of(new DoubleVector(new double[] {5, Double.NaN, 5}, null)));

        assertThat(statistics(file).max()).isNull();
        assertThat(DuckDb.values(file, "max(v)", ColumnType.DOUBLE)).containsExactly(Double.NaN);
    }

    @Test
    void unsignedBoundsAreNotNegative() throws Exception {
        assertThat(statistics(column("1::UINTEGER", "3000000000::UINTEGER")))
                .isEqualTo(new ColumnStatistics(1L, 3_000_000_000L, false, true));
    }

    @Test
    void legacySignedBoundsAreIgnored() throws Exception {
        Path file = column("'bé'", "'bz'", "'c'");
        edit(file, stated -> {
            stated.clear();
            stated.setMin("bé".getBytes(UTF_8)).setMax("c".getBytes(UTF_8));
        });

        assertThat(statistics(file)).isEqualTo(ColumnStatistics.UNKNOWN);
    }

    @Test
    void boundsWithoutAColumnOrderAreIgnored() throws Exception {
        Path file = column("'bé'", "'bz'", "'c'");
        ParquetFiles.editFooter(file, footer -> footer.unsetColumn_orders());

        assertThat(statistics(file)).isEqualTo(ColumnStatistics.UNKNOWN);
    }

    @Test
    void aBoundCutInsideACharacterIsIgnored() throws Exception {
        Path file = column("'a€'", "'b'");
        edit(file, stated -> stated.setMin_value(Arrays.copyOf("a€".getBytes(UTF_8), 2)));

        assertThat(statistics(file)).isEqualTo(new ColumnStatistics(null, "b", false, true));
        assertThat(ParquetFiles.values(file, "v")).containsExactly("a€", "b");
    }

    @Test
    void decimalsStoredAsBytesAreOrderedBySign() throws Exception {
        assertThat(statistics(column("(-2.00)::DECIMAL(20,2)", "2.00")))
                .isEqualTo(new ColumnStatistics(new BigDecimal("-2.00"), new BigDecimal("2.00"), false, true));
    }

    @Test
    void invertedBoundsAreIgnored() throws Exception {
        Path file = column("1", "2");
        edit(file, stated -> {
            byte[] min = stated.getMin_value();
            stated.setMin_value(stated.getMax_value()).setMax_value(min);
        });

        assertThat(statistics(file)).isEqualTo(ColumnStatistics.UNKNOWN);
    }

    @Test
    void withoutStatisticsAnyRowMayBeNull() throws Exception {
        Path file = column("1", "2", "NULL");
        edit(file, Statistics::clear);

        assertThat(statistics(file)).isEqualTo(ColumnStatistics.UNKNOWN);
        assertThat(ParquetFiles.values(file, "v")).containsExactly(1L, 2L, null);
    }

    @Test
    void boundsInMillisecondsAreConverted() throws Exception {
        Path file = Samples.fromParquetJava(
                folder.resolve("f.parquet"),
                WriterVersion.PARQUET_1_0,
                "required int64 v (TIMESTAMP(MILLIS,true));",
                1,
                (group, row) -> group.append("v", 1500L));

        assertThat(statistics(file)).isEqualTo(ColumnStatistics.constant(LocalDateTime.parse("1970-01-01T00:00:01.5")));
    }

    private Path column(String... values) throws Exception {
        return DuckDb.write(folder.resolve("f.parquet"), "SELECT unnest([" + String.join(", ", values) + "]) AS v");
    }

    private static void edit(Path file, Consumer<Statistics> edit) throws IOException {
        ParquetFiles.editFooter(
                file,
                footer -> edit.accept(footer.getRow_groups()
                        .get(0)
                        .getColumns()
                        .get(0)
                        .getMeta_data()
                        .getStatistics()));
    }

    private static ColumnStatistics statistics(Path file) throws IOException {
        return ParquetFiles.open(file).splits().get(0).statistics(0);
    }
}
