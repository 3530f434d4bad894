package dev.daybook.tests;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import dev.daybook.RunRequest;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.MetadataStore;
import dev.daybook.catalog.RunDetails;
import dev.daybook.catalog.RunRecord;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogTest extends CatalogFixture {
    @Test
    void aRunIsRecordedWithWhatItWasMadeFrom() throws IOException {
        workspace.write("more.yaml", """
                datasource: {id: warehouse, url: "jdbc:postgresql://localhost/finance"}
                ---
                resolver:
                  id: lake
                  is_default: true
                  rules: [{path: "data/{{dataset_id}}.csv"}]
                ---
                dataset: {id: unread, temporal_mode: snapshot}
                """);
        workspace.project(
                "- {type: delete, selector: amount < 2}\n- {type: output, destination: out/o.parquet, include_deleted: true, register_as_dataset: closed}");
        String id = workspace
                .run(RunRequest.of("close", "2026-01").withAsOf(LocalDate.of(2026, 1, 20)))
                .runId();

        RunRecord run = catalog(catalog -> catalog.run(id)).orElseThrow();
        assertThat(run.status()).isEqualTo(RunRecord.Status.SUCCEEDED);
        assertThat(run.asOf()).isEqualTo("2026-01-20");
        assertThat(workspace.rows("out/o.parquet", "MAX(epoch_us(_updated_at))"))
                .containsExactly(Long.toString(ChronoUnit.MICROS.between(Instant.EPOCH, run.startedAt())));
        assertThat(workspace.rows("out/o.parquet", "_row_id").get(0))
                .startsWith("%08x".formatted(run.rowIdPrefix() >>> 32));

        RunDetails details =
                requireNonNull(catalog(catalog -> catalog.details(List.of(id))).get(id));
        assertThat(details.definitions())
                .extracting(each -> each.location() + " " + each.text())
                .containsExactly(
                        "close.yaml:1 " + workspace.text("close.yaml"),
                        "ledger.yaml:1 " + workspace.text("ledger.yaml"),
                        "more.yaml:3 resolver:\n  id: lake\n  is_default: true\n  rules: [{path: \"data/{{dataset_id}}.csv\"}]\n");
        assertThat(details.inputs())
                .containsExactly(new RunDetails.Input(
                        0,
                        "ledger",
                        1,
                        false,
                        false,
                        LocalDate.of(2026, 1, 1),
                        LocalDate.of(2026, 2, 1),
                        List.of(RunDetails.SourceFile.of(root, "data/ledger.csv"))));
        assertThat(details.outputs()).containsExactly(new RunDetails.Written(2, "out/o.parquet", 2L, "closed", 1));
    }

    @Test
    void runsListsFailuresToo() {
        workspace.project(REGISTER).run();
        workspace.failure("2027-01");
        assertThat(succeed("runs").out())
                .containsPattern("2026-01 +succeeded +closed@1")
                .containsPattern("2027-01 +failed +error.EMPTY_INPUT");
        JsonNode runs = json(succeed("runs close --last 1 --json"));
        assertThat(runs).hasSize(1);
        assertThat(runs.at("/0/error").asText()).contains("finds no rows");
        assertThat(runs.at("/0/inputs/0/files/0/path").asText()).isEqualTo("data/ledger.csv");
    }

    @Test
    void onlyTheSameProjectAndPeriodConflict() {
        workspace.project(REGISTER);
        Supplier<List<String>> meanwhile = Suppliers.memoize(() -> List.of(
                command("run close --period 2026-01").err(),
                command("run close --period 2026-02").out()));
        workspace.run(RunRequest.of("close", "2026-01").withProgress((done, total) -> requireNonNull(meanwhile.get())));

        assertThat(meanwhile.get().get(0)).contains("RUN_CONFLICT");
        assertThat(meanwhile.get().get(1)).contains("closed@1");
        assertThat(shown("closed@2")).hasSize(3);
        succeed("run close --period 2026-01");
    }

    @Test
    void vacuumKeepsTheLatestThePinnedAndTheFilesTheyCarry() {
        workspace.project(REGISTER);
        List.of("2026-01", "2026-02", "2026-02", "2026-02", "2026-02").forEach(workspace::run);
        project("report", "closed, dataset_version: 2", "- {type: output, destination: out/r.csv}");

        JsonNode result = json(succeed("vacuum --keep 0 --json"));
        assertThat(result.at("/removed/closed").toString()).isEqualTo("[1,3,4]");
        assertThat(dataFiles()).hasSize(3);
        assertThat(shown("closed@2")).hasSize(3).isEqualTo(shown("closed"));
        assertThat(workspace.run().outputs().get(0).datasetVersion()).isEqualTo(6);
        project("report", "closed, dataset_version: 3", "- {type: output, destination: out/r.csv}");
        assertThat(refused(2, "run report --period 2026-01")).contains("has no version 3", "2, 5, 6");
    }

    @Test
    void vacuumRefusesWhileADefinitionThatMayPinIsUnreadable() {
        workspace.project(REGISTER).run();
        workspace.run();
        workspace.write("report.yaml", "project: {id: report, input: {dataset_id: closed, dataset_version: 1");
        assertThat(refused(2, "vacuum --keep 1")).contains("nothing was removed");
        assertThat(versions("closed")).containsExactly(1, 2);
    }

    @Test
    void vacuumLeavesTheFilesOfAnOpenSnapshotForTheNextOne() {
        workspace.project(REGISTER).run();
        try (CatalogSnapshot reader = new MetadataStore(root).snapshot()) {
            workspace.run();
            assertThat(succeed("vacuum --keep 1").out()).contains("removed 1 version of closed: 1", "left 1 file");
            assertThat(workspace.rows(
                            reader.find("closed").orElseThrow().slices().get(0).file()))
                    .hasSize(2);
        }
        try (CatalogSnapshot later = new MetadataStore(root).snapshot()) {
            assertThat(succeed("vacuum --keep 1").out()).contains("deleted 1 file");
            assertThat(later.versions("closed")).hasSize(1);
        }
    }

    @Test
    void aWorkspaceCanBeMovedWholeAndIgnoresItsStateInGit(@TempDir Path elsewhere) throws IOException {
        workspace.project(REGISTER).run();
        Path moved = Files.move(root, elsewhere.resolve("books #1 100%?journal_mode=off"));
        workspace = new TestWorkspace(moved);
        workspace.run("2026-02");
        assertThat(shown("closed")).hasSize(3);
        assertThat(workspace.text(".daybook/.gitignore")).isEqualTo("*\n");
    }

    @Test
    void aNewerFormatIsRefusedAndLeftAlone() throws IOException {
        workspace.project(REGISTER).run();
        tamper("PRAGMA user_version = 999");
        byte[] before = Files.readAllBytes(workspace.path(".daybook/catalog.db"));
        project("plain", "ledger", "- {type: output, destination: out/plain.csv}");

        for (String line : List.of(
                "datasets", "runs", "vacuum --keep 1", "run close --period 2026-02", "run plain --period 2026-02")) {
            assertThat(refused(1, line)).contains("CATALOG_TOO_NEW", "format 999");
        }
        assertThat(workspace.path("out")).doesNotExist();
        assertThat(workspace.path(".daybook/catalog.db")).hasBinaryContent(before);
    }

    @Test
    void aCatalogOfFormatOneStillOpens() throws IOException {
        Path fixture = Checkout.ROOT.resolve("sql-tests/src/test/resources/catalog-format-1");
        Path data = Files.createDirectories(workspace.path(".daybook/data"));
        try (DirectoryStream<Path> files = Files.newDirectoryStream(fixture, "*.parquet")) {
            for (Path file : files) {
                Files.copy(file, data.resolve(file.getFileName()));
            }
        }
        tamper(Files.readString(fixture.resolve("catalog.sql")));

        assertThat(shown("closed@1")).containsExactly("2026-01|cash|1.00");
        assertThat(succeed("runs --json").out()).contains("register_as_dataset: closed");
        assertThat(succeed("datasets").out()).containsPattern("closed +3 +close +2 +2026-01, 2026-02");
        workspace.project(REGISTER).run("2026-03");
        assertThat(succeed("vacuum --keep 1").out()).contains("deleted 1 file");
        assertThat(shown("closed@4")).containsExactly("2026-01|cash|3.00", "2026-02|cash|2.00", "2026-03|cash|30.00");
    }
}
