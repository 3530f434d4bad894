package dev.daybook.tests.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.tests.TestWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each run starts Spark, so each test asks much of one. {@code -Dspark} turns them on. */
@EnabledIfSystemProperty(named = "spark", matches = ".*")
class SparkTest {
    private final TestWorkspace workspace;

    SparkTest(@TempDir Path root) {
        workspace = new TestWorkspace(root.resolve("a $folder {of 100%}"));
    }

    private TestWorkspace.CommandResult runOnSpark() {
        return workspace.command("run", "close", "--period", "2026-01", "--engine", "spark");
    }

    @Test
    void publishesAndRegistersTheSameRowsUpToAFailedLookup() throws IOException {
        workspace.project(EdgeValues.write(workspace) + """
                - {type: output, destination: out/parts/, columns: [id, amount, stamp]}
                - {type: output, register_as_dataset: closed, columns: [id, amount]}
                - {type: assert, condition: amount IS NOT NULL, severity: warn}
                - {type: update, joins: [{alias: t, dataset_id: teams, on: label || '!' = t.team}], assignments: [{column: n, expression: "1"}]}
                - {type: output, destination: out/late.csv}
                """);
        TestWorkspace.CommandResult local = workspace.command("run", "close", "--period", "2026-01");
        Files.move(workspace.path("out"), workspace.path("local"));

        TestWorkspace.CommandResult spark = runOnSpark();

        spark.assertError(1, ErrorCode.LOOKUP_MISSED);
        assertThat(spark.err()).isEqualTo(local.err());
        assertThat(spark.out()).isEqualTo(local.out().replace("closed@1", "closed@2"));
        for (String output : Lists.asList("out/parts/*.parquet", EdgeValues.OUTPUTS.toArray(String[]::new))) {
            assertThat(EdgeValues.contents(workspace, output))
                    .containsExactlyElementsOf(EdgeValues.contents(workspace, output.replace("out/", "local/")));
        }
        assertThat(workspace.command("sql", "SELECT * FROM closed").success())
                .isEqualTo(
                        workspace.command("sql", "SELECT * FROM \"closed@1\"").success());
        assertThat(workspace.path("out").toFile().list())
                .containsExactlyInAnyOrder("values.parquet", "totals.parquet", "parts");
        assertThat(workspace.path(".daybook").toFile().list()).noneMatch(name -> name.contains("staged"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{type: aggregate, group_by: [], aggregations: [{column: amount, expression: SUM(amount)}]}",
                "{type: assert, condition: amount < 0}",
                "{type: append, source: {dataset_id: faulty}}"
            })
    void failsAsALocalRunDoesAndKeepsTheCheckpoint(String operation) throws IOException {
        workspace
                .dataset("ledger", "snapshot", "SELECT ('9' || repeat('0', 37))::DECIMAL(38,0) AS amount FROM range(2)")
                .write(
                        "faulty.yaml",
                        "dataset: {id: faulty, temporal_mode: snapshot, columns: [{name: amount, type: integer}]}")
                .write("data/faulty.csv", "amount\n1\nmany\n")
                .project(
                        "- {type: output, destination: out/early.csv, columns: [amount]}\n- %s\n- {type: output, destination: out/late.csv}"
                                .formatted(operation));
        DaybookException local = workspace.failure();
        String checkpoint = workspace.text("out/early.csv");
        Files.delete(workspace.path("out/early.csv"));

        runOnSpark().assertError(1, local.code(), "close.yaml:6: operation 2");

        assertThat(workspace.text("out/early.csv")).isEqualTo(checkpoint);
        assertThat(workspace.path("out/late.csv")).doesNotExist();
    }
}
