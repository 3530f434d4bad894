package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.daybook.Daybook;
import dev.daybook.planner.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LineageTest {
    private final TestWorkspace workspace;

    LineageTest(@TempDir Path folder) {
        workspace = new TestWorkspace(folder)
                .dataset(
                        "ledger",
                        "snapshot",
                        "SELECT 'rent' AS account, 'EUR' AS currency, 1.00 AS amount, 'GL' AS origin, 'x' AS memo")
                .dataset("rates", "snapshot", "SELECT 'EUR' AS code, 1.5 AS rate")
                .project("""
                        - {type: delete, selector: origin = 'TEST'}
                        - type: update
                          name: Translate
                          selector: currency <> 'USD'
                          joins: [{alias: fx, dataset_id: rates, on: currency = fx.code}]
                          assignments: [{column: usd, expression: amount * fx.rate}]
                        - {type: output, columns: [account, usd, memo], register_as_dataset: closed}
                        """)
                .project("report", "closed", """
                        - {type: aggregate, group_by: [account], aggregations: [{column: total, expression: SUM(usd)}, {column: n, expression: COUNT(*)}]}
                        - {type: output, columns: [total, n], register_as_dataset: totals}
                        """);
    }

    private List<String> sources(String name) {
        try (Daybook daybook = Daybook.open(workspace.path(""))) {
            return daybook.lineage(name).entries().get(0).sources().stream()
                    .map(source -> source.role() + " " + source.dataset() + "." + source.column())
                    .toList();
        }
    }

    @Test
    void aColumnIsFollowedAcrossProjectsBeforeAnyHasRun() {
        assertThat(workspace.command("lineage", "totals.TOTAL").success()).isEqualTo("""
                totals.total, from project report
                  1. aggregate: total = SUM(usd)
                  values from  closed.usd (operation 1)
                  in the end   ledger.amount, rates.rate

                closed.usd, from project close
                  2. Translate: usd = amount * fx.rate
                  values from  ledger.amount (operation 2)
                               rates.rate (operation 2)
                  selected by  ledger.currency (operation 2)
                  matched on   ledger.currency (operation 2)
                               rates.code (operation 2)

                The rows of totals, from project report
                  selected by  closed._period (input)
                  grouped by   closed.account (operation 1)

                The rows of closed, from project close
                  selected by  ledger.origin (operation 1)

                Registered columns that only select, match or group
                  closed.account has values from ledger.account
                """);
        assertThat(sources("totals.n")).isEmpty();
    }

    @Test
    void weightsWindowsAppendsAndEarlierPeriodsAreFollowed() {
        workspace.project("""
                - {type: append, source: {dataset_id: closed, period: previous, allow_empty: true}, columns: [amount]}
                - {type: allocate, to: {alias: r, dataset_id: rates, on: currency = r.code}, weight: r.rate, amounts: [amount]}
                - {type: update, assignments: [{column: usd, expression: SUM(amount) OVER (PARTITION BY memo)}]}
                - {type: output, columns: [account, amount, usd], register_as_dataset: closed}
                """);

        assertThat(sources("closed.amount"))
                .containsExactly("value closed.amount", "value ledger.amount", "value rates.rate");
        assertThat(sources("closed.usd")).contains("value ledger.amount", "groups ledger.memo");
    }

    @Test
    void theTableHasARowForEachSourceColumn() {
        assertThat(workspace
                        .command("sql", "--format", "csv", """
                SELECT column_name, role, source_dataset, source_column, operations FROM daybook.lineage
                WHERE dataset = 'closed' AND (role = 'value' OR column_name IS NULL)""")
                        .success()
                        .lines()
                        .skip(1))
                .containsExactly(
                        "account,value,ledger,account,",
                        "usd,value,ledger,amount,2",
                        "usd,value,rates,rate,2",
                        "memo,value,ledger,memo,",
                        ",selects,ledger,origin,1");
    }

    @Test
    void jsonHasTheSameEntries() throws IOException {
        JsonNode entry = new ObjectMapper()
                .readTree(workspace.command("lineage", "closed.usd", "--json").success())
                .at("/entries/0");

        assertThat(entry.at("/formulas/0/expression").asText()).isEqualTo("amount * fx.rate");
        assertThat(entry.at("/sources/0/role").asText()).isEqualTo("value");
    }

    @Test
    void namesStayTextInDiagrams() {
        workspace
                .dataset("ledger", "snapshot", "SELECT 1 AS \"a\"\"]-->x[<b>#1;`\"")
                .project("- {type: output, columns: [\"*\"], register_as_dataset: closed}");

        String lineage =
                workspace.command("lineage", "closed", "--format", "mermaid").success();
        String plan =
                workspace.command("explain", "close", "--format", "mermaid").success();

        assertThat(lineage)
                .startsWith("flowchart LR\n")
                .contains("a#34;#93;--#62;x#91;#60;b#62;#35;1#59;#96;", "-->|\"close, input\"|");
        assertThat(plan).startsWith("flowchart TB\n").contains("dataset closed");
        assertThat((lineage + plan).lines())
                .allMatch(
                        line -> line.strip()
                                .matches(
                                        "flowchart ..|end|(subgraph )?n\\d+\\[\"([^\"<>\\[\\]`]|<br>)*\"]|n\\d+ -\\.?->(\\|\"[^\"|]*\"\\|)? n\\d+"));
    }

    @Test
    void unknownNamesGetSuggestions() {
        workspace.command("lineage", "total").assertError(2, ErrorCode.DATASET_NOT_FOUND, "\"totals\"");
        workspace.command("lineage", "closed.used").assertError(2, ErrorCode.COLUMN_NOT_FOUND, "\"usd\"");
    }
}
