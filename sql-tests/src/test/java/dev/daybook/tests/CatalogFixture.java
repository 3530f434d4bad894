package dev.daybook.tests;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.DatasetVersion;
import dev.daybook.catalog.MetadataStore;
import dev.daybook.tests.TestWorkspace.CommandResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A small ledger over four months, and ways to look at what gets registered from it. */
abstract class CatalogFixture {
    static final String REGISTER = "- {type: output, register_as_dataset: closed, columns: [account, amount]}";

    @TempDir
    Path root;

    TestWorkspace workspace;

    @BeforeEach
    void writeLedger() {
        workspace = new TestWorkspace(root).write("ledger.yaml", """
                dataset:
                  id: ledger
                  temporal_mode: period
                  columns:
                    - {name: account, type: string, description: Ledger account}
                    - {name: amount, type: decimal, precision: 18, scale: 2}
                """);
        ledger("2026-01,cash,10.50", "2026-01,rent,1.25", "2026-02,cash,20", "2026-03,cash,30", "2026-04,cash,40");
    }

    final void ledger(String... rows) {
        workspace.write("data/ledger.csv", "_period,account,amount\n" + String.join("\n", rows) + "\n");
    }

    /** Like {@link TestWorkspace#project}, with all the keys of the input's reference. */
    final void project(String id, String input, String operations) {
        workspace.project(id, input, operations);
    }

    final CommandResult command(String line) {
        return workspace.command(line.split(" ", -1));
    }

    final CommandResult succeed(String line) {
        CommandResult result = command(line);
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }

    final String refused(int status, String line) {
        CommandResult result = command(line);
        assertThat(result.status()).as(result.err()).isEqualTo(status);
        return result.err();
    }

    static JsonNode json(CommandResult result) {
        try {
            return new ObjectMapper().readTree(result.out());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** All periods of a dataset, or of {@code name@version}, as another project reads them: {@code _period} comes first. */
    final List<String> shown(String dataset) {
        project(
                "peek",
                dataset.replace("@", ", dataset_version: ") + ", period: all, allow_empty: true",
                "- {type: output, destination: out/peek.parquet, columns: [_period, '*']}");
        succeed("run peek");
        delete("peek.yaml");
        return workspace.rows("out/peek.parquet");
    }

    final void delete(String file) {
        assertThat(workspace.path(file).toFile().delete()).as(file).isTrue();
    }

    final List<String> dataFiles() {
        return List.of(requireNonNull(workspace.path(".daybook/data").toFile().list()));
    }

    final <T> T catalog(Function<CatalogSnapshot, T> question) {
        try (CatalogSnapshot catalog = new MetadataStore(root).snapshot()) {
            return question.apply(catalog);
        }
    }

    final List<Integer> versions(String name) {
        return catalog(catalog ->
                catalog.versions(name).stream().map(DatasetVersion::version).toList());
    }

    /** Runs SQL on the catalog's database, as an operator's tool would. */
    final void tamper(String sql) {
        try (Connection connection =
                        DriverManager.getConnection("jdbc:sqlite:" + workspace.path(".daybook/catalog.db"));
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Makes the catalog refuse every new version. */
    final void breakRegistration() {
        project("first", "ledger", "- {type: output, destination: out/first.csv}");
        succeed("run first --period 2026-01");
        delete("first.yaml");
        tamper("CREATE TRIGGER no_room BEFORE INSERT ON versions BEGIN SELECT RAISE(FAIL, 'no room'); END");
    }
}
