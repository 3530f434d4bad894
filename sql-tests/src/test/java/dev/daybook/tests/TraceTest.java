package dev.daybook.tests;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import dev.daybook.Daybook;
import dev.daybook.RunRequest;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.trace.Event;
import dev.daybook.trace.Trace;
import dev.daybook.trace.TraceRequest;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceTest {
    private static final String TRANSLATE = """
            - type: update
              name: Translate
              joins: [{alias: fx, dataset_id: rates, on: currency = fx.currency}]
              assignments: [{column: usd, type: decimal, precision: 18, scale: 2, expression: amount * fx.rate}]
            """;
    private static final String TOTAL = """
            - {type: aggregate, group_by: [account], aggregations: [{column: total, expression: SUM(amount)}]}
            """;

    private final TestWorkspace workspace;

    TraceTest(@TempDir Path folder) {
        workspace = new TestWorkspace(folder)
                .write("ledger.yaml", """
                        dataset:
                          id: ledger
                          temporal_mode: period
                          natural_key_columns: [journal]
                          columns: [{name: journal, type: string}, {name: account, type: string}, {name: currency, type: string},
                                    {name: amount, type: decimal, precision: 18, scale: 2}]
                        """)
                .write("data/ledger.csv", """
                        journal,account,currency,amount,_period
                        J0,rent,USD,1.00,2025-12
                        J1,rent,EUR,1000.00,2026-01
                        J2,rent,USD,0.10,2026-01
                        J3,,USD,0.00,2026-01
                        """)
                .dataset("rates", "snapshot", "FROM (VALUES ('USD', 1.0), ('EUR', 1.5)) v(currency, rate)");
    }

    private String text(String where, String... more) {
        return command(where, more).success();
    }

    private TestWorkspace.CommandResult command(String where, String... more) {
        return workspace.command(ObjectArrays.concat(
                new String[] {"trace", "close", "--period", "2026-01", "--where", where}, more, String.class));
    }

    private Trace trace(String where) {
        try (Daybook daybook = Daybook.open(workspace.path(""))) {
            return daybook.trace(TraceRequest.of("close", "2026-01", where));
        }
    }

    private List<Object> found(String where, String column) {
        return trace(where).rows().stream()
                .map(row -> requireNonNull(row.values().get(column)))
                .toList();
    }

    @Test
    void aRowIsFollowedFromItsFileToItsOutputsAndNothingIsWritten() {
        workspace.project(TRANSLATE + """
                - {type: output, destination: "out/all_{{period}}.csv", register_as_dataset: closed}
                - {type: update, selector: usd > 100, assignments: [{column: account, expression: "'lease'"}, {column: usd, expression: usd}]}
                - {type: delete, name: Drop leases, selector: account = 'lease'}
                - {type: output, destination: out/rest.csv}
                - {type: output, include_deleted: true, destination: out/audit.csv}
                """);
        List<String> files = workspace.files();

        assertThat(text("journal = 'J1'")).isEqualTo("""
                1 row of close for 2026-01.

                Row 1: journal 'J1'
                  Input: read from ledger (row 2 of data/ledger.csv)
                       journal 'J1', account 'rent', currency 'EUR', amount 1,000.00
                  1. Translate: updated
                       usd: 1,500.00  = amount * fx.rate
                       using fx: rates (row 2 of data/rates.parquet)
                         currency 'EUR', rate 1.5
                  2. output: written to out/all_2026-01.csv and dataset closed
                  3. update: updated, because usd > 100
                       account: 'rent' -> 'lease'
                       usd: still 1,500.00  = usd
                  4. Drop leases: deleted, because account = 'lease'
                  6. output: written to out/audit.csv
                """);
        assertThat(workspace.files()).isEqualTo(files);
        assertThat(workspace.path(".daybook")).doesNotExist();
    }

    @Test
    void aRowIsFoundByTheValuesThatItHadAtAnyOneTime() {
        workspace.project("""
                - {type: update, selector: journal = 'J1', assignments: [{column: account, expression: "'mid'"}, {column: amount, expression: "5"}]}
                - {type: update, selector: journal = 'J1', assignments: [{column: account, expression: "'end'"}, {column: late, expression: "1"}]}
                - {type: delete, selector: amount = 0}
                """);

        assertThat(found("account = 'rent'", "journal")).containsExactly("J1", "J2");
        assertThat(found("account = 'mid'", "journal")).containsExactly("J1");
        assertThat(found("account = 'end' AND amount = 5", "journal")).containsExactly("J1");
        assertThat(found("account = 'end' AND amount = 1000", "journal")).isEmpty();
        assertThat(found("_deleted", "journal")).containsExactly("J3");
        assertThat(found("late IS NULL", "journal")).containsExactly("J2", "J3");
        assertThat(found("amount <> 0 AND 1 / amount > 1", "journal")).containsExactly("J2");
    }

    @Test
    void aCopyShowsItsOriginalAndIsNotFoundByTheOriginalsValues() {
        workspace.project("""
                - {type: update, assignments: [{column: amount, expression: amount * 2}]}
                - {type: copy, name: Reverse, selector: journal = 'J1', assignments: [{column: amount, expression: -amount}]}
                """);

        assertThat(found("amount = 1000", "amount")).containsExactly(new BigDecimal("2000.00"));
        assertThat(text("amount < 0")).endsWith("""
                Row 1, a copy: journal 'J1'
                  2. Reverse: made as a copy, because journal = 'J1'
                       amount: 2,000.00 -> -2,000.00  = -amount
                       The original: journal 'J1'
                       | Input: read from ledger (row 2 of data/ledger.csv)
                       |      journal 'J1', account 'rent', currency 'EUR', amount 1,000.00
                       | 1. update: updated
                       |      amount: 1,000.00 -> 2,000.00  = amount * 2
                  It is in no output.
                """);
    }

    @Test
    void aPartShowsItsDriverRowAndItsShareOfAllTheWeights() {
        workspace
                .dataset(
                        "teams",
                        "snapshot",
                        "FROM (VALUES ('rent', 'A', 1), ('other', 'B', 9), ('rent', 'C', 2)) v(account, team, heads)")
                .project("""
                        - type: allocate
                          selector: journal = 'J1'
                          to: {alias: t, dataset_id: teams, on: account = t.account}
                          weight: t.heads
                          amounts: [amount]
                          assignments: [{column: team, expression: t.team}, {column: account, expression: "'shared'"}]
                        """);

        assertThat(text("team = 'C'"))
                .contains(
                        "made as one of 2 parts, with a weight of 2 out of 3",
                        "amount: 1,000.00 -> 666.67",
                        "using t: teams (row 3 of data/teams.parquet)",
                        "| Input: read from ledger (row 2 of data/ledger.csv)");
        assertThat(text("journal = 'J1'")).contains("3 rows", "1. allocate: replaced by its parts");
    }

    @Test
    void aSummaryOfSummariesLeadsDownToTheFileAndANullKeyIsAGroup() {
        workspace.project(TOTAL + """
                - {type: aggregate, selector: total IS NOT NULL, keep_details: false, group_by: [], aggregations: [{column: grand, expression: SUM(total)}]}
                """);

        Event.Summarized grand =
                (Event.Summarized) trace("grand > 0").rows().get(0).events().get(0);
        List<Event.Summarized> groups = Lists.transform(
                grand.sources(), row -> (Event.Summarized) row.events().get(0));

        assertThat(grand.totals()).containsEntry("SUM(total)", new BigDecimal("1000.10"));
        assertThat(groups).extracting(Event.Summarized::rows).containsExactly(2L, 1L);
        assertThat(groups.get(1).sources())
                .singleElement()
                .extracting(row -> row.values().get("journal"))
                .isEqualTo("J3");
        assertThat(text("total > 1", "--sources", "1"))
                .contains(
                        "made from 2 rows",
                        "Source 1 of 2: journal 'J1'",
                        "... and 1 more row",
                        "replaced by that summary")
                .doesNotContain("J2");
        assertThat(text("journal = 'J2'")).contains("counted in the summary for account 'rent'");
    }

    @Test
    void appendedRowsNameTheirSourcesEvenWhenAggregatedAndRenamed() {
        workspace
                .dataset(
                        "plan",
                        "snapshot",
                        "FROM (VALUES ('rent', 5, 'old'), ('rent', 7, 'new'), ('rent', 4, 'new')) v(code, figure, stage)")
                .project("""
                        - {type: append, source: {dataset_id: plan}, source_selector: figure = 5, columns: [{column: amount, expression: figure}]}
                        - type: append
                          source: {dataset_id: plan}
                          source_selector: stage = 'new'
                          aggregation: {group_by: [code], aggregations: [{column: figure, expression: SUM(figure)}]}
                          columns: [{column: account, expression: code}, {column: amount, expression: figure}]
                        - type: update
                          joins:
                            - {alias: p, dataset_id: plan, required: false, on: account = p.code,
                               aggregation: {group_by: [code], aggregations: [{column: most, expression: MAX(figure)}]}}
                          assignments: [{column: most, expression: p.most}]
                        """);

        assertThat(text("amount = 5"))
                .contains("read from plan (row 1 of data/plan.parquet)", "using p: no match in plan");
        assertThat(text("amount = 11"))
                .contains(
                        "made from 2 rows of plan where stage = 'new'",
                        "amount: 11.00  = SUM(figure)",
                        "(row 2 of data/plan.parquet)",
                        "(row 3 of data/plan.parquet)",
                        "using p: 3 rows of plan")
                .doesNotContain("(row 1 of");
    }

    @Test
    void windowsSeeAllRowsAlthoughOneIsTraced() {
        workspace.project("""
                - {type: update, assignments: [{column: whole, expression: SUM(amount) OVER ()}]}
                - {type: output, selector: "ROW_NUMBER() OVER (ORDER BY amount DESC) = 2", destination: out/second.csv}
                """);

        assertThat(text("journal = 'J2'")).contains("whole: 1,000.10", "written to out/second.csv");
        assertThat(text("journal = 'J1'")).contains("It is in no output.");
    }

    @Test
    void otherRowsAreNeitherCheckedNorSummed() {
        workspace
                .parquet("data/rates.parquet", "SELECT 'EUR' AS currency, 1.5 AS rate")
                .project(TRANSLATE + """
                - {type: assert, condition: amount < 0}
                - {type: aggregate, group_by: [account], aggregations: [{column: total, expression: SUM(1 / amount)}]}
                """);

        assertThat(found("journal = 'J1'", "usd")).containsExactly(new BigDecimal("1500.00"));
        command("journal = 'J2'").assertError(1, ErrorCode.LOOKUP_MISSED, "USD");
    }

    @Test
    void rowNumbersCountFromEachFilesStartAcrossRowGroups() {
        String rows = "SELECT i AS id, '2026-01' AS _period FROM range(%d, %d) t(i)";
        workspace
                .write("big.yaml", "dataset: {id: big, temporal_mode: period}")
                .parquet("data/big/a.parquet", rows.formatted(0, 5000), "ROW_GROUP_SIZE 2048")
                .parquet("data/big/b.parquet", rows.formatted(5000, 10000), "ROW_GROUP_SIZE 2048")
                .project("close", "big", "- {type: delete, selector: id < 0}");

        assertThat(text("id IN (4999, 5000, 9500)"))
                .contains(
                        "row 5,000 of data/big/a.parquet",
                        "row 1 of data/big/b.parquet",
                        "row 4,501 of data/big/b.parquet");
        assertThat(text("id > 10", "--limit", "2"))
                .contains("The first 2 rows", "id 12", "More rows meet")
                .doesNotContain("id 13");
    }

    @Test
    void aRecordedRunIsReplayedWithItsDefinitionsVersionsTimeAndIds() {
        workspace
                .project("fx", "rates", "- {type: output, columns: [currency, rate], register_as_dataset: agreed}")
                .project(TRANSLATE.replace("rates", "agreed") + """
                        - {type: update, assignments: [{column: seen, expression: CURRENT_TIMESTAMP}]}
                        """ + TOTAL
                        + "- {type: output, destination: out/all.parquet, register_as_dataset: closed}")
                .run(RunRequest.of("fx", null));
        String run = workspace.run().runId();
        List<String> ids = workspace.rows("out/all.parquet", "_row_id");
        String seen = workspace
                .rows("out/all.parquet", "strftime(seen, '%Y-%m-%d %H:%M:%S.%f')")
                .get(0)
                .replaceAll("\\.?0{1,6}$", "");
        workspace
                .parquet("data/rates.parquet", "FROM (VALUES ('USD', 1.0), ('EUR', 2.0)) v(currency, rate)")
                .run(RunRequest.of("fx", null));
        workspace.project("- {type: delete}");

        assertThat(text("_row_id = '" + ids.get(0) + "'", "--run", run.substring(0, 8)))
                .contains("1 row of", "usd: 1,500.00", "using fx: agreed@1", "seen: " + seen, "dataset closed@1");
        assertThat(text("_row_id = '" + ids.get(3) + "'", "--run", run))
                .contains("No row of", "The rows made by operation 3 cannot be found by _row_id");
        assertThat(text("_row_id = '" + ids.get(0) + "'")).contains("No row of", "Give that run with --run");

        workspace.command("vacuum", "--keep", "1").success();
        command("TRUE", "--run", run).assertError(1, ErrorCode.SOURCE_CHANGED, "\"agreed\"", "in no version");
    }

    @Test
    void aFirstRunIsReplayedWithoutTheBalancesThatCameLater() {
        workspace.project("""
                - {type: append, source: {dataset_id: closed, period: previous, allow_empty: true}}
                - {type: output, columns: [journal, amount], register_as_dataset: closed}
                """);
        String run = workspace.run().runId();
        workspace.run("2025-12");

        assertThat(text("journal = 'J0'")).contains("read from closed@2");
        assertThat(text("TRUE", "--run", run)).contains("3 rows of").doesNotContain("J0");
    }

    @Test
    void aReplayIsRefusedOnceASourceFileHasChangedGoneOrBeenAdded() throws IOException {
        workspace
                .write("big.yaml", "dataset: {id: big, temporal_mode: snapshot}")
                .parquet("data/big/a.parquet", "SELECT 1 AS id")
                .project("close", "big", "- {type: output, destination: out/all.csv}");
        String run = workspace.run().runId();

        workspace.parquet("data/big/b.parquet", "SELECT 2 AS id");
        command("TRUE", "--run", run).assertError(1, ErrorCode.SOURCE_CHANGED, "other files now: data/big/b.parquet");
        workspace.parquet("data/big/a.parquet", "FROM range(9) t(id)");
        command("TRUE", "--run", run).assertError(1, ErrorCode.SOURCE_CHANGED, "data/big/a.parquet has changed");
        Files.delete(workspace.path("data/big/a.parquet"));
        command("TRUE", "--run", run).assertError(1, ErrorCode.SOURCE_CHANGED, "data/big/a.parquet is gone");
    }

    @Test
    void aFaultyCallSaysWhatIsWrong() {
        workspace.project(TOTAL);
        String december = workspace.run("2025-12").runId();

        command("amout = 0").assertError(2, ErrorCode.COLUMN_NOT_FOUND, "amout", "\"amount\"");
        command("amount").assertError(2, ErrorCode.TYPE_MISMATCH);
        command("TRUE", "--limit", "0").assertError(2, ErrorCode.INVALID_CALL, "--limit");
        command("TRUE", "--run", "nonsense").assertError(2, ErrorCode.INVALID_CALL, "no run has");
        command("TRUE", "--run", december).assertError(2, ErrorCode.INVALID_CALL, "for 2025-12");
        workspace
                .command("trace", "close", "--period", "2027-01", "--where", "TRUE")
                .assertError(1, ErrorCode.EMPTY_INPUT);
    }

    @Test
    void jsonNamesEachEventAndKeepsNumbersExact() throws IOException {
        workspace.project(TRANSLATE + TOTAL);

        String printed = text("total > 1", "--json");
        JsonNode summary = new ObjectMapper().readTree(printed).at("/rows/0/events/0");

        assertThat(summary.get("event").asText()).isEqualTo("summarized");
        assertThat(summary.at("/sources/0/events/0/source/row").asInt()).isEqualTo(2);
        assertThat(summary.at("/sources/0/events/1/lookups/0/values/currency").asText())
                .isEqualTo("EUR");
        assertThat(printed).contains("\"after\" : 1000.10", "\"run_id\" : null");
    }
}
