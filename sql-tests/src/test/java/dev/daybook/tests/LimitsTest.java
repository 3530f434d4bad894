package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.error.ErrorCode;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
    private static final String INCREMENT =
            "- {type: update, selector: id > 0, assignments: [{column: id, expression: id + 1}]}\n";

    private final TestWorkspace workspace;

    LimitsTest(@TempDir Path root) {
        workspace = new TestWorkspace(root).dataset("ledger", "snapshot", "SELECT range AS id FROM range(2)");
    }

    @Test
    void aThousandOperationsRun() {
        assertThat(workspace.after(INCREMENT.repeat(1000), "id")).containsExactly("0", "1001");
    }

    @Test
    void aHundredChainedAggregatesRun() {
        String doubling =
                "- {type: aggregate, keep_details: false, aggregations: [{column: id, expression: SUM(id) + 1}]}\n";

        assertThat(workspace.after(doubling.repeat(100), "id")).containsExactly("101");
    }

    @Test
    void moreThanFiveThousandOperationsAreRefused() {
        workspace.project("- {type: delete}\n".repeat(5001)).assertRefused(ErrorCode.LIMIT_EXCEEDED, "5,000");
    }

    @Test
    void aDefinitionFileOverSixteenMegabytesIsRefused() {
        workspace
                .project("- {type: delete}\n" + ("#".repeat(1023) + "\n").repeat(16 * 1024))
                .assertRefused(ErrorCode.LIMIT_EXCEEDED, "16 MB");
    }

    @Test
    void moreThanTenThousandColumnsAreRefused() {
        workspace
                .dataset(
                        "ledger",
                        "snapshot",
                        IntStream.rangeClosed(0, 10_000)
                                .mapToObj(n -> "true AS c" + n)
                                .collect(Collectors.joining(", ", "SELECT ", "")))
                .project("- {type: output, destination: out/a.csv, columns: [c1]}")
                .assertRefused(ErrorCode.LIMIT_EXCEEDED, "10,000");
    }

    @Test
    void anExpressionMayBeNestedDeeplyButNotPastFiveHundred() {
        IntFunction<String> nested =
                depth -> "- {type: delete, selector: " + "ABS(".repeat(depth) + "id" + ")".repeat(depth) + " = 1}";

        assertThat(workspace.after(nested.apply(450), "id")).containsExactly("0");
        workspace.project(nested.apply(501)).assertRefused(ErrorCode.LIMIT_EXCEEDED, "500");
    }

    @Test
    void namedSelectorsCountTowardsTheNesting() {
        String chain = IntStream.range(0, 600)
                .mapToObj(n -> "S%d: '{{S%d}}', ".formatted(n, n + 1))
                .collect(Collectors.joining());

        workspace.write("close.yaml", """
                project:
                  id: close
                  input: {dataset_id: ledger}
                  selectors: {%s S600: id = 1}
                  operations: [{type: delete, selector: "{{S0}}"}]
                """.formatted(chain)).assertRefused(ErrorCode.LIMIT_EXCEEDED, "500");
    }

    @Test
    void aTextValueOverSixtyFourMegabytesStopsTheRun() {
        workspace.project("""
                - {type: update, assignments: [{column: memo, expression: "REPEAT('x', 70000000 * id)"}]}
                - {type: output, destination: out/a.parquet}
                """).assertFails(ErrorCode.LIMIT_EXCEEDED, "64 MB");
    }

    @Test
    void aTextInACsvFileMayHave64MegabytesAndNoMore() {
        workspace
                .write(
                        "notes.yaml",
                        "dataset: {id: notes, temporal_mode: snapshot, columns: [{name: memo, type: string}]}")
                .write("data/notes.csv", "memo\n" + "x".repeat(64 << 20) + "\n");
        String query = "SELECT LENGTH(memo) FROM sources.notes";
        assertThat(workspace.command("sql", query).success()).contains(String.valueOf(64 << 20));

        workspace.write("data/notes.csv", "memo\n" + "é".repeat(32 << 20) + "x\n");
        workspace.command("sql", query).assertError(2, ErrorCode.LIMIT_EXCEEDED, "line 2", "64 MB");
    }
}
