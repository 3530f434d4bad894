package dev.daybook.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Table;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.lowering.ProjectLowering;
import dev.daybook.planner.lowering.RunContext;
import dev.daybook.planner.lowering.SourceCatalog;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.yaml.WorkspaceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OptimizerTest extends Plans {
    @TempDir
    Path root;

    @Test
    void aDeleteBecomesAScanFilterWhenNothingNeedsItsRows() throws IOException {
        assertThat(optimized("""
                - {type: delete, selector: b = 0}
                - {type: output, destination: a.csv, columns: [a]}
                """)).isEqualTo("""
                output
                  DatasetScan dataset: ledger; columns: [a]; filter: NOT ((b = 0) IS TRUE)
                """);
    }

    @Test
    void aDeleteStaysAFlagForAnOutputThatIncludesDeletedRows() throws IOException {
        assertThat(optimized("""
                - {type: delete, selector: b = 0}
                - {type: output, destination: a.csv, columns: [a]}
                - {type: output, destination: b.csv, columns: [a], include_deleted: true}
                """)).isEqualTo("""
                #1
                  Project [(b = 0) IS TRUE AS _deleted, a]
                    DatasetScan dataset: ledger; columns: [a, b]
                output
                  Project [a]
                    Filter NOT _deleted
                      SharedRef rows: #1; columns: [_deleted, a]
                output
                  SharedRef rows: #1; columns: [a]
                """);
    }

    @Test
    void aDeleteDoesNotReachTheScanPastAnEarlierOutput() throws IOException {
        assertThat(optimized("""
                - {type: output, destination: a.csv, columns: [a]}
                - {type: delete, selector: b = 0}
                - {type: output, destination: b.csv, columns: [a]}
                """)).isEqualTo("""
                #1
                  DatasetScan dataset: ledger; columns: [a, b]
                output
                  SharedRef rows: #1; columns: [a]
                output
                  Project [a]
                    Filter NOT ((b = 0) IS TRUE)
                      SharedRef rows: #1; columns: [a, b]
                """);
    }

    @Test
    void aSharedScanReadsTheColumnsAndRowsThatAnyReaderWants() throws IOException {
        assertThat(optimized("""
                - {type: output, destination: a.csv, columns: [a], selector: d > 0 AND b = 1}
                - {type: output, destination: b.csv, columns: [b], selector: d > 0 AND b = 2}
                """)).isEqualTo("""
                #1
                  DatasetScan dataset: ledger; columns: [a, b]; filter: d > 0 AND (b = 2 OR b = 1)
                output
                  Project [a]
                    Filter b = 1
                      SharedRef rows: #1; columns: [a, b]
                output
                  Filter b = 2
                    SharedRef rows: #1; columns: [b]
                """);
    }

    @Test
    void aTermThatCanFailDoesNotCrossAnEarlierOutput() throws IOException {
        assertThat(optimized("""
                - {type: output, destination: a.csv, columns: [a], selector: d = 1}
                - {type: output, destination: b.csv, columns: [a], selector: d = 2 AND a / b > 1}
                """)).isEqualTo("""
                #1
                  DatasetScan dataset: ledger; columns: [a, b, d]; filter: d = 2 OR d = 1
                output
                  Project [a]
                    Filter d = 1
                      SharedRef rows: #1; columns: [a, d]
                output
                  Project [a]
                    Filter d = 2 AND a / b > 1
                      SharedRef rows: #1; columns: [a, b, d]
                """);
    }

    @Test
    void aTermThatCanFailMovesOnlyWithTheDeleteThatGuardsIt() throws IOException {
        assertThat(optimized("""
                - {type: delete, selector: c = 0}
                - {type: output, destination: a.csv, columns: [a], selector: a / b > 1}
                """)).isEqualTo("""
                output
                  Project [a]
                    Filter NOT ((c = 0) IS TRUE) AND a / b > 1
                      DatasetScan dataset: ledger; columns: [a, b, c]
                """);
    }

    @Test
    void onlyEarlierDeletesPassALookup() throws IOException {
        assertThat(optimized("""
                - {type: delete, selector: d = 0}
                - type: update
                  joins: [{alias: r, dataset_id: rates, on: a = r.a}]
                  assignments: [{column: rate, expression: r.b}]
                - {type: output, destination: a.csv, columns: [rate], selector: b > 0 AND a / b > 1}
                """)).isEqualTo("""
                output
                  Project [r.b AS rate]
                    Filter b > 0 AND a / b > 1
                      Project [a, b, r.b]
                        Lookup alias: r; on: a = r.a; matches: exactly one
                          DatasetScan dataset: ledger; columns: [a, b]; filter: NOT ((d = 0) IS TRUE)
                          DatasetScan dataset: rates; columns: [a, b]
                """);
    }

    @Test
    void aLookupAfterTheLastOutputIsStillChecked() throws IOException {
        assertThat(optimized("""
                - {type: output, destination: a.csv, columns: [b]}
                - type: update
                  joins: [{alias: r, dataset_id: rates, on: a = r.a}]
                  assignments: [{column: rate, expression: r.b}]
                """)).isEqualTo("""
                #1
                  Project [FALSE AS _deleted, a, b]
                    DatasetScan dataset: ledger; columns: [a, b]
                output
                  Project [b]
                    Filter NOT _deleted
                      SharedRef rows: #1; columns: [_deleted, b]
                #2
                  Filter FALSE
                    Project []
                      Lookup alias: r; on: a = r.a; only where: NOT _deleted; matches: exactly one
                        SharedRef rows: #1; columns: [_deleted, a]
                        DatasetScan dataset: rates; columns: [a]
                """);
    }

    @Test
    void aSelectorReachesBothSidesOfAnAppend() throws IOException {
        assertThat(optimized("""
                - {type: append, source: {dataset_id: rates}}
                - {type: output, destination: a.csv, columns: [a], selector: b > 0}
                """)).isEqualTo("""
                output
                  Union
                    DatasetScan dataset: ledger; columns: [a]; filter: b > 0
                    DatasetScan dataset: rates; columns: [a]; filter: b > 0
                """);
    }

    private String optimized(String operations) throws IOException {
        Files.writeString(root.resolve("close.yaml"), """
                dataset: {id: ledger, temporal_mode: snapshot}
                ---
                dataset: {id: rates, temporal_mode: snapshot}
                ---
                project:
                  id: close
                  input: {dataset_id: ledger}
                  operations:
                """ + operations.indent(4));
        Workspace workspace = WorkspaceReader.read(root);
        assertThat(workspace.faults()).isEmpty();
        SourceCatalog catalog = (dataset, periods) ->
                new Table(dataset.id().value(), integers("a", "b", "c", "d", SourceTable.POSITION.name()));
        RunContext run = new RunContext(null, null, LocalDateTime.of(2026, 2, 1, 0, 0), 0);
        Plan plan = new ProjectLowering(algebra, workspace, workspace.project("close"), catalog, run).plan();
        return new Optimizer(algebra)
                .optimize(plan).trees().stream()
                        .map(tree -> (tree.target() instanceof Tree.Shared shared ? "#" + shared.id() : "output") + "\n"
                                + show(tree.root()).indent(2))
                        .collect(joining());
    }
}
