package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.daybook.cli.Main;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.tests.TestWorkspace.CommandResult;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    private final TestWorkspace workspace;

    /** Three months, a row group each. */
    CommandLineTest(@TempDir Path root) {
        workspace = new TestWorkspace(root)
                .dataset("ledger", "period", """
                SELECT range AS id, range % 4 AS amount, 'text' AS memo, '2026-0' || (1 + range // 2048) AS _period
                FROM range(3 * 2048)""", "ROW_GROUP_SIZE 2048")
                .project("""
                - {type: delete, name: Drop empty lines, selector: amount = 0}
                - {type: output, destination: "out/{{period}}.csv", selector: id > 7, columns: [id]}
                """);
    }

    private CommandResult inJanuary(String command, String... options) {
        return workspace.command(Stream.concat(Stream.of(command, "close", "--period", "2026-01"), Stream.of(options))
                .toArray(String[]::new));
    }

    private static JsonNode json(String text) throws IOException {
        return new ObjectMapper().readTree(text);
    }

    @Test
    void runPrintsEachOutputWithItsRowCount() {
        assertThat(inJanuary("run")).isEqualTo(new CommandResult(0, "wrote out/2026-01.csv: 1,530 rows\n", ""));
    }

    @Test
    void runPrintsItsResultAsJson() throws IOException {
        JsonNode result = json(inJanuary("run", "--json").success());

        assertThat(result.get("run_id").asText()).isNotBlank();
        assertThat(result.get("status").asText()).isEqualTo("succeeded");
        assertThat(result.get("warnings")).isEmpty();
        assertThat(result.get("outputs")).containsExactly(json("""
                {"operation": 2, "destination": "out/2026-01.csv", "rows": 1530, "columns": ["id"], "dataset_id": null, "dataset_version": null}"""));
    }

    @Test
    void theJsonOfAFailedRunHasItsCheckpointsAndItsError() throws IOException {
        workspace.project(
                "- {type: output, destination: out/a.csv}\n- {type: output, destination: out/b.csv, selector: id / amount > 1}");

        CommandResult result = inJanuary("run", "--json");

        result.assertError(1, ErrorCode.DIVISION_BY_ZERO);
        assertThat(json(result.out()).get("status").asText()).isEqualTo("failed");
        assertThat(json(result.out()).findValuesAsText("destination")).containsExactly("out/a.csv");
        assertThat(json(result.out()).findValuesAsText("code")).containsExactly("DIVISION_BY_ZERO");
    }

    @Test
    void theJsonOfAnInvalidRunSaysSo() throws IOException {
        CommandResult result = workspace.command("run", "close", "--json");

        result.assertError(2, ErrorCode.INVALID_PERIOD);
        assertThat(json(result.out()).get("status").asText()).isEqualTo("invalid");
    }

    @Test
    void aDryRunComputesEverythingAndWritesNothing() {
        List<String> before = workspace.files();

        assertThat(inJanuary("run", "--dry-run").success()).isEqualTo("would write out/2026-01.csv: 1,530 rows\n");
        workspace.project("- {type: output, destination: out/a.csv, selector: id / amount > 1}");
        inJanuary("run", "--dry-run").assertError(1, ErrorCode.DIVISION_BY_ZERO);

        assertThat(workspace.files()).isEqualTo(before);
    }

    @Test
    void explainShowsTheFilterTheNeededColumnsAndTheSkippedRowGroupsInTheScan() {
        assertThat(inJanuary("explain").success())
                .contains("format: parquet", "columns: id\n", "files: 1 of 1", "row groups: 1 of 3")
                .containsPattern("filter: .*_period = '2026-01'.*amount = 0.*id > 7")
                .doesNotContain("memo", "Filter");
        assertThat(workspace.path("out")).doesNotExist();
    }

    @Test
    void theLogicalPlanHasNothingPushedIntoTheScan() {
        assertThat(inJanuary("explain", "--logical").success())
                .contains("LogicalFilter", "memo", "_deleted")
                .doesNotContain("filter:", "row groups");
    }

    @Test
    void explainPrintsJson() throws IOException {
        JsonNode plan = json(inJanuary("explain", "--format", "json").success());

        assertThat(plan.findValuesAsText("target")).containsExactly("out/2026-01.csv");
        assertThat(plan.findValuesAsText("row_groups")).containsExactly("1 of 3");
    }

    @Test
    void analyzeCountsEachOperationsRowsAndWritesNothing() throws IOException {
        assertThat(inJanuary("explain", "--analyze").success())
                .containsPattern("1 +512 +[\\d.]+ +delete \\(Drop empty lines\\)");
        assertThat(json(inJanuary("explain", "--analyze", "--format", "json").success())
                        .get("operations")
                        .findValuesAsText("rows"))
                .containsExactly("2048", "512", "1530");
        assertThat(workspace.path("out")).doesNotExist();
    }

    @Test
    void classpathListsAbsolutePathsThatHoldTheApi() {
        assertThat(workspace.command("classpath").success().strip().split(File.pathSeparator, -1))
                .allMatch(entry -> Path.of(entry).isAbsolute())
                .anyMatch(entry -> entry.contains("calcite-core"));
    }

    @Test
    void initOverwritesNothing() {
        List<String> before = workspace.files();

        workspace.command("init").assertError(2, ErrorCode.INVALID_CALL, "close.yaml");

        assertThat(workspace.files()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rnu close",
                "run",
                "run close --peroid 2026-01",
                "run close --as-of 31/01/2026",
                "run close --threads 0",
                "run close --threads 1025",
                "explain close --logical --analyze",
                "explain close --format yaml",
                "validate --period 2026-01",
                "--debug"
            })
    void aBadCallIsRefused(String call) {
        workspace.command(call.split(" ", -1)).assertError(2, ErrorCode.INVALID_CALL);
    }

    @Test
    void aResultThatCannotBePrintedIsAFailure() {
        PrintWriter closed = new PrintWriter(new StringWriter());
        closed.close();
        StringWriter err = new StringWriter();

        assertThat(Main.execute(closed, new PrintWriter(err), "classpath")).isEqualTo(1);
        assertThat(err.toString()).contains("error[WRITE_FAILED]", "standard output");
    }

    @Test
    void aWorkspaceThatIsNotThereIsNamed() {
        new TestWorkspace(workspace.path("missing"))
                .command("validate")
                .assertError(2, ErrorCode.INVALID_DEFINITION, "missing");
    }

    @Test
    void helpListsTheCommandsAndDebugAddsAStackTrace() {
        assertThat(workspace.command("--help").success()).contains("validate", "explain", "Exit status");
        assertThat(workspace.command("run", "close", "--debug").err()).contains("\tat dev.daybook.");
    }
}
