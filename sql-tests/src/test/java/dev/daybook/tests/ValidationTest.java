package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.tests.TestWorkspace.CommandResult;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValidationTest {
    private static final String THREE_FAULTS = """
            - {type: output, destination: out/first.csv}
            - {type: delete, selektor: amount = 0}
            - {type: delete, name: Drop empty lines, selector: amout = 0}
            - {type: append, source: {dataset_id: budgets}}
            """;

    private final TestWorkspace workspace;

    ValidationTest(@TempDir Path root) {
        workspace = new TestWorkspace(root)
                .dataset("ledger", "period", "SELECT 'J1' AS journal_id, 1 AS amount, '2026-01' AS _period");
    }

    private static List<String> headings(CommandResult result) {
        return Pattern.compile("error\\[\\w+]: [^ ]+")
                .matcher(result.err())
                .results()
                .map(MatchResult::group)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "validate",
                "validate close",
                "validate close --period 2026-01",
                "run close --period 2026-01",
                "explain close --period 2026-01"
            })
    void reportsEveryFaultAtOnceWithFileAndLineAndTouchesNothing(String command) {
        List<String> before = workspace.project(THREE_FAULTS).files();

        CommandResult result = workspace.command(command.split(" ", -1));

        assertThat(headings(result))
                .containsExactly(
                        "error[INVALID_DEFINITION]: close.yaml:6:",
                        "error[COLUMN_NOT_FOUND]: close.yaml:7:",
                        "error[DATASET_NOT_FOUND]: close.yaml:8:");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(workspace.files()).isEqualTo(before);
    }

    @Test
    void aFaultShowsTheOperationTheTextAndAHint() {
        assertThat(workspace.project(THREE_FAULTS).command("validate").err()).contains("""
                error[COLUMN_NOT_FOUND]: close.yaml:7: operation 3 (Drop empty lines) uses "amout"
                    selector: amout = 0
                              ^^^^^
                  did you mean "amount"? Available: journal_id, amount""");
    }

    @Test
    void doesNotReportWhatMerelyFollowsFromAFault() {
        workspace.project("""
                - type: update
                  joins: [{alias: fx, dataset_id: rates, on: journal_id = fx.id}]
                  assignments: [{column: usd, expression: amount * fx.rate}]
                - {type: delete, selector: usd = 0}
                - {type: output, destination: out/a.csv, columns: [usd], order_by: [usd]}
                """);

        assertThat(headings(workspace.command("validate"))).containsExactly("error[DATASET_NOT_FOUND]: close.yaml:6:");
    }

    @Test
    void anUnknownInputStillLetsOtherFaultsBeFound() {
        workspace.project(
                "close", "leger", "- {type: delete, selector: amount = 0}\n- {type: delete, selector: amount = = 0}");

        assertThat(headings(workspace.command("validate")))
                .containsExactly("error[DATASET_NOT_FOUND]: close.yaml:3:", "error[INVALID_EXPRESSION]: close.yaml:6:");
    }

    @Test
    void aFaultInAnotherProjectStopsValidateButNotThisRun() {
        workspace
                .project("- {type: output, destination: out/a.csv}")
                .project("other", "ledger", "- {type: delete, selector: nothing}");

        workspace.command("validate").assertError(2, ErrorCode.COLUMN_NOT_FOUND, "other.yaml:5");
        assertThat(workspace.command("validate", "close").success()).contains("no faults");
        assertThat(workspace.run().outputs()).hasSize(1);
    }

    @Test
    void aFaultThatTwoProjectsShareIsReportedOnce() {
        workspace
                .write("empty.yaml", "dataset: {id: empty, temporal_mode: snapshot}")
                .project("one", "empty", "- {type: delete}")
                .project("two", "empty", "- {type: delete}");

        assertThat(headings(workspace.command("validate"))).containsExactly("error[SOURCE_NOT_FOUND]: empty.yaml:1:");
    }

    @Test
    void readsNoRows() {
        workspace
                .dataset("ledger", "period", "SELECT 'never' AS _period")
                .project("- {type: output, destination: out/a.csv}");

        assertThat(workspace.command("validate").success()).contains("no faults");
        workspace.assertFails(ErrorCode.BAD_DATA, "never");
    }

    @Test
    void ignoresOtherToolsYamlButNotANearMiss() {
        workspace
                .project("- {type: output, destination: out/a.csv}")
                .write("compose.yml", "services: {}")
                .write("data/x.yaml", "project: 1");
        assertThat(workspace.command("validate").success()).contains("no faults");

        workspace
                .write("more.yaml", "datset: {id: x}")
                .command("validate")
                .assertError(2, ErrorCode.INVALID_DEFINITION, "more.yaml:1", "dataset");
    }

    @Test
    void anUnknownProjectSuggestsTheNearest() {
        workspace
                .project("- {type: delete}")
                .command("run", "clsoe")
                .assertError(2, ErrorCode.INVALID_DEFINITION, "did you mean \"close\"");
    }

    private TestWorkspace withUnusedSelectors(String selectors) {
        return workspace.write("close.yaml", """
                project:
                  id: close
                  input: {dataset_id: ledger}
                  operations: [{type: output, destination: out/a.csv}]
                  selectors:
                """ + selectors.indent(4));
    }

    @Test
    void selectorsThatNothingUsesAreCheckedForTheirSyntaxAndTheSelectorsThatTheyName() {
        TestWorkspace.CommandResult result = withUnusedSelectors("""
                CUT: amount >
                LOST: "{{CUTT}} OR TRUE"
                LOOP: NOT {{LOOP}}
                """).command("validate");

        result.assertError(2, ErrorCode.INVALID_EXPRESSION, "ends too soon", "did you mean \"CUT\"", "inside itself");
        assertThat(headings(result))
                .containsExactly(
                        "error[INVALID_EXPRESSION]: close.yaml:6:",
                        "error[INVALID_EXPRESSION]: close.yaml:7:",
                        "error[INVALID_EXPRESSION]: close.yaml:8:");
    }

    @Test
    void aSelectorThatNothingUsesMayNameAnyColumns() {
        withUnusedSelectors("""
                WORDS: year = 2026 AND date >= run.period_start AND user IN ('a') AND fx.rate > value
                PREFIX: interval > 1 AND {{WORDS}}
                FRAME: SUM(month) OVER (ORDER BY day ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) > 0
                """);

        assertThat(workspace.command("validate").success()).contains("no faults");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "update, assignments: [{column: a, expression: 1}, {column: a, expression: amout}]",
                "copy, selector: amout = 0, assignments: [{column: amount, expression: 1}, {column: amount, expression: 2}]",
                "update, assignments: [{column: a}, {column: b, expression: amout}]",
                "update, assignments: [{column: a, expression: NULL, type: money}, {column: b, expression: amout}]",
                "update, selector: amout = 0",
                "update, joins: [{alias: x, dataset_id: more, on: amout = 1, required: maybe}], assignments: [{column: a, expression: x.amount}]",
                "delete, selector: amout = 0, selector: amount = 1",
                "aggregate, group_by: [journal_id, journal_id], aggregations: [{column: amount, expression: SUM(amout)}]",
                "aggregate, aggregations: [{column: a, expression: SUM(amount)}, {column: a, expression: SUM(amout)}]",
                "aggregate, selector: amout = 0, group_by: {a: b}, aggregations: [{column: a, expression: journal_id}]",
                "assert, condition: amout = 0, severity: loud",
                "append, source: {dataset_id: more}, source_selector: amout = 0, columns: [amount, amount]",
                "append, source: {dataset_id: more}, source_selector: amout = 0, columns: [{column: a, expression: 1, type: money}]",
                "append, source: {dataset_id: more}, aggregation: {aggregations: [{column: amount, expression: SUM(amount)}, {column: amount, expression: SUM(amout)}]}",
                "allocate, to: {alias: x, dataset_id: more, on: true}, weight: x.amount, amounts: [amount, amount], selector: amout = 0",
                "allocate, to: {alias: x, dataset_id: more, on: true}, amounts: [amount], selector: amout = 0",
                "output, columns: [amount, amount, amout], destination: out/a.csv",
                "output, order_by: [amout]"
            })
    void aFaultOfFormNeitherHidesAMisspeltColumnNorInventsAnotherFault(String operation) {
        CommandResult result = workspace
                .dataset("more", "snapshot", "SELECT 1 AS amount")
                .project("- {type: " + operation + "}")
                .command("validate");

        assertThat(headings(result))
                .as(result.err())
                .containsExactlyInAnyOrder(
                        "error[INVALID_DEFINITION]: close.yaml:5:", "error[COLUMN_NOT_FOUND]: close.yaml:5:");
        assertThat(result.err()).contains("amout");
    }

    @Test
    void expressionsAreNotCheckedAgainstAJoinThatCannotBeRead() {
        workspace.project(
                "- {type: update, joins: [{dataset_id: ledger, on: true}], assignments: [{column: a, expression: x.amount}]}");

        assertThat(headings(workspace.command("validate"))).containsExactly("error[INVALID_DEFINITION]: close.yaml:5:");
    }
}
