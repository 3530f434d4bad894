package dev.daybook.adapters.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.adapters.vector.LongVector;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.type.ColumnType;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedFileTest {
    @TempDir
    Path folder;

    @Test
    void aTruncatedFileIsBadData() throws Exception {
        byte[] whole = Files.readAllBytes(Samples.allTypes(file(), 100, 100, "false"));

        for (int length : new int[] {0, 3, 12, whole.length / 2, whole.length - 1}) {
            Files.write(file(), Arrays.copyOf(whole, length));
            assertBadData();
        }
    }

    @Test
    void aChangedByteInAPageThatWeWroteFailsItsChecksum() throws Exception {
        ParquetFiles.write(
                file(),
                ColumnType.INTEGER,
                List.of(new LongVector(LongStream.range(0, 500).toArray(), null)));
        byte[] bytes = Files.readAllBytes(file());
        bytes[200]++;
        Files.write(file(), bytes);

        assertBadData("column \"v\"", "checksum");
    }

    /** Without checksums some damage cannot be seen, but none may surface as anything other than BAD_DATA. */
    @ParameterizedTest
    @ValueSource(
            strings = {"COMPRESSION uncompressed", "COMPRESSION snappy", "COMPRESSION uncompressed, PARQUET_VERSION V2"
            })
    void randomDamageIsNeverACrash(String options) throws Exception {
        byte[] whole = Files.readAllBytes(Samples.allTypes(file(), 260, 40, "i % 5 = 0", options));
        Random random = new Random(1);
        List<DaybookException> failures = new ArrayList<>();

        for (int trial = 0; trial < 400; trial++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            Files.write(file(), damaged);
            try {
                ParquetFiles.batches(file());
            } catch (DaybookException e) {
                failures.add(e);
            }
        }

        assertThat(failures)
                .isNotEmpty()
                .allSatisfy(e -> assertThat(e).hasMessageStartingWith("error[BAD_DATA]: ledger.parquet"));
    }

    @Test
    void aRowCountThatItsColumnsContradictIsBadData() throws Exception {
        DuckDb.write(file(), "SELECT * FROM range(5)");
        ParquetFiles.editFooter(file(), footer -> footer.getRow_groups().get(0).setNum_rows(4));

        assertBadData("footer");
    }

    @Test
    void textThatIsNotUtf8IsBadData() throws Exception {
        Samples.fromParquetJava(
                file(),
                WriterVersion.PARQUET_1_0,
                "required binary v (STRING);",
                1,
                (group, row) ->
                        group.append("v", Binary.fromConstantByteArray("café".getBytes(StandardCharsets.ISO_8859_1))));

        assertBadData("column \"v\"", "UTF-8");
    }

    @Test
    void aDecimalBeyondItsPrecisionIsBadData() throws Exception {
        Samples.fromParquetJava(
                file(),
                WriterVersion.PARQUET_1_0,
                "required int32 v (DECIMAL(4,2));",
                1,
                (group, row) -> group.append("v", 12_345));

        assertBadData("123.45", "decimal(4,2)");
    }

    @Test
    void aMissingFileIsTheSystemsFailure() {
        assertThatThrownBy(() -> ParquetFiles.open(file())).isInstanceOf(NoSuchFileException.class);
    }

    private Path file() {
        return folder.resolve("ledger.parquet");
    }

    private void assertBadData(String... mentions) {
        assertThatThrownBy(() -> ParquetFiles.batches(file()))
                .hasMessageStartingWith("error[BAD_DATA]: ledger.parquet")
                .satisfies(e -> assertThat(mentions).allMatch(e.getMessage()::contains));
    }
}
