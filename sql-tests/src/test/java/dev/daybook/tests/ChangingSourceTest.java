package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Suppliers;
import dev.daybook.Daybook;
import dev.daybook.RunRequest;
import dev.daybook.adapters.io.DataLoader;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.sql.Access;
import dev.daybook.sql.QueryResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows of two states of a file never meet in one result. */
class ChangingSourceTest {
    private static final String COLUMNS = "[{name: id, type: integer}, {name: amount, type: integer}]";

    private final TestWorkspace workspace;

    ChangingSourceTest(@TempDir Path root) {
        workspace = new TestWorkspace(root);
    }

    @ParameterizedTest
    @CsvSource({"parquet, false", "parquet, true", "csv, false", "csv, true", "xlsx, false", "xlsx, true"})
    void aSourceThatChangesWhileItIsReadFailsTheRun(String format, boolean inPlace) throws IOException {
        Path source = export("data/ledger." + format, 1);
        Path next = export("next." + format, 2);
        workspace.write("ledger.yaml", "dataset: {id: ledger, temporal_mode: snapshot, columns: " + COLUMNS + "}");

        Supplier<Path> change = Suppliers.memoize(() -> replace(source, next, inPlace));
        workspace.project("- {type: output, destination: out/a.csv}");
        assertThatThrownBy(() -> workspace.run(RunRequest.of("close", null)
                        .withThreads(1)
                        .withProgress((done, total) -> assertThat(change.get()).exists())))
                .hasMessageContainingAll("READ_FAILED", "data/ledger." + format, "changed");
        assertThat(workspace.path("out")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"parquet", "csv", "xlsx"})
    void aReaderThatIsAlreadyOpenNoticesToo(String format) throws IOException {
        Path source = export("ledger." + format, 1);
        Path next = export("next." + format, 2);
        DataLoader loader = ServiceLoader.load(DataLoader.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(each -> each.endings().contains("." + format))
                .findFirst()
                .orElseThrow();
        List<LoadRequest.Expected> expected = List.of(
                new LoadRequest.Expected("id", ColumnType.INTEGER, true),
                new LoadRequest.Expected("amount", ColumnType.INTEGER, true));
        Split split = loader.open(new LoadRequest(source, "ledger", expected, Map.of()))
                .splits()
                .get(0);

        try (SplitReader reader = split.open(new int[] {0, 1})) {
            assertThat(reader.next()).isPositive();
            replace(source, next, true);
            assertThatThrownBy(() -> {
                        while (reader.next() > 0) {
                            reader.read(1, null);
                        }
                    })
                    .hasMessageContaining("changed while it was being read");
        }
    }

    @Test
    void aQueryKeepsItsVersionWhileThatIsVacuumed() {
        workspace.project("- {type: output, register_as_dataset: closed, columns: [id]}");
        workspace
                .dataset("ledger", "snapshot", "SELECT range AS id FROM range(3000000)")
                .run(RunRequest.of("close", null));

        long rows = 0;
        try (Daybook daybook = Daybook.open(workspace.path(""));
                QueryResult result = daybook.sql()
                        .prepare("SELECT id FROM closed", "datasets", Access.ADMIN)
                        .execute(List.of())) {
            workspace.dataset("ledger", "snapshot", "SELECT 1 AS id").run(RunRequest.of("close", null));
            assertThat(daybook.vacuum(1).removed()).containsEntry("closed", List.of(1));
            for (Batch batch; (batch = result.next()) != null; ) {
                rows += batch.size();
            }
        }
        assertThat(rows).isEqualTo(3_000_000);
        workspace.command("vacuum", "--keep", "1").success();
        assertThat(workspace.path(".daybook/data").toFile().list()).hasSize(1);
    }

    /** A file from an hour ago, in which each row has this amount. */
    private Path export(String name, int amount) throws IOException {
        TestWorkspace exporter = new TestWorkspace(workspace.path(".exporter"));
        exporter.dataset("ledger", "snapshot", "SELECT range AS id, " + amount + " AS amount FROM range(20000)")
                .project("- {type: output, destination: '../" + name + "', columns: [id, amount]}")
                .run(RunRequest.of("close", null));
        return Files.setLastModifiedTime(
                workspace.path(name), FileTime.from(Instant.now().minusSeconds(3600 + amount)));
    }

    private static Path replace(Path source, Path next, boolean inPlace) {
        try {
            return inPlace
                    ? Files.write(source, Files.readAllBytes(next))
                    : Files.move(next, source, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
