package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ObjectArrays;
import dev.daybook.Daybook;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.diff.Diff;
import dev.daybook.diff.DiffRequest;
import dev.daybook.planner.error.ErrorCode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffTest {
    private final TestWorkspace workspace;

    DiffTest(@TempDir Path folder) {
        workspace = new TestWorkspace(folder)
                .write("ledger.yaml", "dataset: {id: ledger, temporal_mode: period, natural_key_columns: [id]}")
                .project("- {type: output, register_as_dataset: closed}");
    }

    private void register(String period, String select, String... options) {
        workspace
                .parquet("data/ledger.parquet", "SELECT *, '%s' AS _period FROM (%s)".formatted(period, select))
                .command(ObjectArrays.concat(new String[] {"run", "close", "--period", period}, options, String.class))
                .success();
    }

    private void january(String values) {
        register(
                "2026-01",
                "SELECT id, account, amount::DECIMAL(18,2) AS amount FROM (VALUES " + values
                        + ") v(id, account, amount)");
    }

    private Diff diff(DiffRequest request) {
        try (Daybook daybook = Daybook.open(workspace.path(""))) {
            return daybook.diff(request);
        }
    }

    /** Added, removed, changed, and ambiguous keys. */
    private List<Long> counts(String... key) {
        Diff.PeriodDiff period = diff(DiffRequest.of("closed@1", "closed@2").withKey(List.of(key)))
                .periods()
                .get(0);
        return List.of(period.added(), period.removed(), period.changed(), period.ambiguousKeys());
    }

    @Test
    void aRerunShowsItsRowsAndTheChangeInEachTotal() throws IOException {
        january("(1, 'rent', 1000), (2, 'cash', 5), (3, NULL, 7), (NULL, 'odd', 1)");
        january("(1, 'rent', 2500.01), (3, NULL, 7), (4, 'bank', -1), (NULL, NULL, 1)");

        assertThat(workspace.command("diff", "closed@1", "closed").success()).isEqualTo("""
                From closed@1 to closed@2, matching rows by id.
                Rows are compared without _row_id, _operation_seq, _updated_at.

                2026-01: 1 added, 1 removed, 2 changed
                            before     after     change
                  rows           4         4          0
                  amount  1,013.00  2,507.01  +1,494.01
                  Added:
                    id 4, account 'bank', amount -1.00
                  Removed:
                    id 2, account 'cash', amount 5.00
                  Changed: account in 1 row, amount in 1 row
                    id 1
                      amount: 1,000.00 -> 2,500.01
                    id (empty)
                      account: 'odd' -> (empty)
                """);
        JsonNode period = new ObjectMapper()
                .readTree(workspace
                        .command("diff", "closed@1", "closed@2", "--json")
                        .success())
                .at("/periods/0");
        assertThat(period.at("/totals/0/change").asText()).isEqualTo("1494.01");
        assertThat(period.at("/changed_columns/amount").asInt()).isEqualTo(1);
    }

    @Test
    void repeatedKeysArePairedOnlyWhereThereIsNoDoubt() {
        january(
                "(1, 'a', 1), (1, 'a', 1), (1, 'b', 2), (2, 'a', 1), (2, 'a', 2), (3, 'a', 1), (3, 'a', 1), (3, 'a', 1)");
        january("(1, 'b', 3), (1, 'a', 1), (1, 'a', 1), (2, 'a', 5), (2, 'a', 6), (3, 'a', 1)");

        assertThat(counts("id")).containsExactly(2L, 4L, 1L, 1L);
        assertThat(counts()).containsExactly(3L, 5L, 0L, 0L);
        assertThat(workspace.command("diff", "closed@1", "closed@2").success())
                .contains("The key is not unique: under 1 key");
    }

    @Test
    void aRowThatIsNowDoubledIsAddedAndNotChanged() {
        january("(1, 'a', 1), (2, 'a', 2)");
        january("(1, 'a', 1), (1, 'a', 9), (3, 'a', 3), (3, 'a', 3)");

        assertThat(counts("id")).containsExactly(3L, 1L, 0L, 0L);
    }

    @Test
    void sharedSlicesAreNotReadAndANewPeriodIsAllAdded() throws IOException {
        january("(1, 'rent', 1)");
        register("2026-02", "SELECT i::INT AS id, 'x' AS account, 2.00::DECIMAL(18,2) AS amount FROM range(9) t(i)");
        try (Daybook daybook = Daybook.open(workspace.path(""));
                CatalogSnapshot catalog = daybook.catalog()) {
            Files.delete(workspace.path(catalog.get("closed", 1).slices().get(0).file()));
        }

        assertThat(workspace.command("diff", "closed@1", "closed@2").success())
                .contains("2026-02: 9 added, 0 removed", "+18.00", "... and 4 more rows", "The same in both: 2026-01");
        assertThat(workspace.command("diff", "closed@2", "closed@1").success())
                .contains("0 added, 9 removed", "-18.00");
    }

    @Test
    void changedColumnsAreReportedAndWidenedOnesStillCompare() {
        register("2026-01", "SELECT 1 AS id, 1.5 AS amount, 7 AS code, 3 AS gone");
        register("2026-01", "SELECT 1 AS id, 1.500 AS amount, 'x' AS code, 0.5::DOUBLE AS fresh", "--full-refresh");

        assertThat(workspace.command("diff", "closed@1", "closed@2").success())
                .contains(
                        "amount was decimal(2,1) and is decimal(4,3)",
                        "code was integer and is string",
                        "fresh is new (double)",
                        "gone is gone",
                        "compared without code, fresh",
                        "no row differs",
                        "+0.5");
    }

    @Test
    void aDeletedRowIsAChangeAndLeavesTheTotals() {
        String output = "- {type: output, include_deleted: true, register_as_dataset: closed}";
        january("(1, 'a', 1), (2, 'a', 2)");
        workspace.project("- {type: delete, selector: id = 2}\n" + output).run();

        Diff.PeriodDiff period =
                diff(DiffRequest.of("closed@1", "closed@2")).periods().get(0);

        assertThat(period.changedColumns()).containsOnlyKeys("_deleted");
        assertThat(period.totals()).extracting(Diff.Total::change).containsExactly(new BigDecimal("-2.00"));
    }

    @Test
    void largeVersionsAreComparedInRangesWithTheSameResult() {
        String rows =
                "SELECT IF(i % 99991 = 7, NULL, i) AS id, i % 13 AS code, {amount} AS amount FROM range({range}) t(i)";
        register("2026-01", rows.replace("{amount}", "i").replace("{range}", "400000"));
        register("2026-01", rows.replace("{amount}", "i + (i % 1000 = 0)::INT").replace("{range}", "5, 400100"));

        assertThat(counts("id")).containsExactly(100L, 5L, 399L, 0L);
        assertThat(counts("code", "id")).containsExactly(100L, 5L, 399L, 0L);
        assertThat(counts()).containsExactly(499L, 404L, 0L, 0L);
    }

    @Test
    void aFaultyCallSaysWhatIsWrong() {
        january("(1, 'rent', 1)");

        workspace
                .command("diff", "closed@1", "closed@2")
                .assertError(2, ErrorCode.DATASET_NOT_FOUND, "no version 2", "closed@1");
        workspace.command("diff", "close@1", "closed").assertError(2, ErrorCode.DATASET_NOT_FOUND, "\"closed\"");
        workspace
                .command("diff", "closed", "closed", "--key", "id,acount")
                .assertError(2, ErrorCode.COLUMN_NOT_FOUND, "\"account\"");
    }
}
