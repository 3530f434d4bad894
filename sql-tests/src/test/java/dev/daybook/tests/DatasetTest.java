package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.error.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetTest {
    private static final String AMOUNT = "{name: amount, type: decimal, precision: 9, scale: 2}";

    private final TestWorkspace workspace;

    DatasetTest(@TempDir Path root) {
        workspace = new TestWorkspace(root).project("- {type: output, destination: out/a.parquet, columns: ['*']}");
    }

    /** A dataset with the given columns, and a file {@code data/ledger/N.parquet} for each query. */
    private TestWorkspace ledger(String columns, String... files) {
        for (int file = 0; file < files.length; file++) {
            workspace.parquet("data/ledger/" + file + ".parquet", files[file]);
        }
        return workspace.write(
                "ledger.yaml",
                "dataset: {id: ledger, temporal_mode: snapshot"
                        + (columns.isEmpty() ? "" : ", columns: [" + columns + "]") + "}");
    }

    private List<String> rows() {
        workspace.run();
        return workspace.rows("out/a.parquet");
    }

    @Test
    void matchesColumnsByNameInEachFileAndReadsNoOthers() {
        ledger(
                "{name: id, type: integer}, " + AMOUNT,
                "SELECT 1 AS id, 2 AS amount, [1] AS tags",
                "SELECT 4 AS AMOUNT, 3 AS Id");

        assertThat(rows()).containsExactly("1|2.00", "3|4.00");
        assertThat(workspace.columns("out/a.parquet")).containsExactly("id", "amount");
    }

    @Test
    void aColumnThatOneFileLacksIsRefusedUnlessItIsOptional() {
        String[] files = {"SELECT 1 AS amount, 'x' AS memo", "SELECT 2 AS amount"};

        ledger("", files).assertRefused(ErrorCode.COLUMN_NOT_FOUND, "data/ledger/1.parquet", "memo");
        ledger(AMOUNT + ", {name: memo, type: string}", files)
                .assertRefused(ErrorCode.COLUMN_NOT_FOUND, "data/ledger/1.parquet", "memo");
        ledger(AMOUNT + ", {name: memo, type: string, optional: true}", files);
        assertThat(rows()).containsExactly("1.00|x", "2.00|NULL");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.005", "10000000.000"})
    void loadingNeverRoundsOrTruncates(String value) {
        ledger(AMOUNT, "FROM (VALUES (1.500), (" + value + ")) t(amount)")
                .assertFails(ErrorCode.BAD_DATA, "data/ledger/0.parquet, row 2, column \"amount\"", value);
    }

    @Test
    void aNullInAColumnThatForbidsItIsBadData() {
        ledger("{name: id, type: integer, nullable: false}", "FROM (VALUES (1), (NULL)) t(id)")
                .assertFails(ErrorCode.BAD_DATA, "row 2", "NULL");
    }

    @Test
    void aDoubleBecomesADecimalByItsShortestText() {
        ledger(AMOUNT, "SELECT 0.1::DOUBLE AS amount");
        assertThat(rows()).containsExactly("0.10");

        ledger(AMOUNT, "SELECT 0.1::DOUBLE + 0.2::DOUBLE AS amount")
                .assertFails(ErrorCode.BAD_DATA, "0.30000000000000004");
    }

    @Test
    void filesWhoseTypesCannotAgreeAreRefused() {
        ledger("", "SELECT 1 AS a", "SELECT DATE '2026-01-01' AS a")
                .assertRefused(ErrorCode.TYPE_MISMATCH, "0.parquet", "1.parquet");
        ledger("{name: a, type: integer}").assertRefused(ErrorCode.TYPE_MISMATCH, "must be integer", "1.parquet");
    }

    @Test
    void everyTypeComesOutAsItWentIn() {
        ledger("", """
                SELECT 'é€😀' AS a, -9223372036854775807 AS b, 1234567890123456789012345678.0123456789 AS c, 1.5::DOUBLE AS d, true AS e,
                       '\\x00\\xFF'::BLOB AS f, DATE '1500-03-01' AS g, TIME '23:59:59.999999' AS h, TIMESTAMP '1969-12-31 23:59:59.999999' AS i
                UNION ALL SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL""");

        assertThat(rows()).isEqualTo(workspace.rows("data/ledger/0.parquet"));
    }

    @Test
    void instantsAreReadAsUtcAndDigitsPastMicrosecondsAreDropped() {
        ledger(
                "",
                "SELECT TIMESTAMPTZ '2026-02-01 00:30:00+01' AS a, TIMESTAMP_NS '2026-01-31 23:59:59.999999999' AS b");

        assertThat(rows()).containsExactly("2026-01-31 23:30:00|2026-01-31 23:59:59.999999");
    }

    @Test
    void csvNeedsDeclaredColumns() {
        workspace.write("data/ledger.csv", "Account,Amount (EUR)\n0012,1.5\n");

        ledger("").assertRefused(ErrorCode.INVALID_DEFINITION, "data/ledger.csv", "columns");
        ledger("{name: account, type: string}, {name: amount, type: decimal, header: Amount (EUR)}");
        assertThat(rows()).containsExactly("0012|1.500000000");
    }

    @Test
    void aFileThatIsNotParquetIsNamed() {
        ledger("").write("data/ledger/0.parquet", "id\n1\n");

        assertThat(workspace.failure()).hasMessageContaining("data/ledger/0.parquet");
        assertThat(workspace.path("out")).doesNotExist();
    }
}
