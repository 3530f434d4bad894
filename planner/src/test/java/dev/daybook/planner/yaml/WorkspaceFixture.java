package dev.daybook.planner.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.definition.AsOf;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;

/** A workspace in a temporary folder. */
abstract class WorkspaceFixture {
    static final String LEDGER = "dataset: {id: ledger, temporal_mode: period}\n";

    @TempDir
    Path root;

    void write(String name, byte[] bytes) {
        try {
            Path file = root.resolve(name);
            Files.createDirectories(file.getParent());
            Files.write(file, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void write(String name, String text) {
        write(name, text.getBytes(UTF_8));
    }

    Workspace read() {
        return WorkspaceReader.read(root);
    }

    Workspace read(String yaml) {
        write("w.yaml", yaml);
        return read();
    }

    /** Project {@code p} over the ledger; its operations start on line 5 of {@code w.yaml}. */
    Workspace readOperations(String operations) {
        write("ledger.yaml", LEDGER);
        return read("project:\n  id: p\n  input: {dataset_id: ledger}\n  operations:\n" + operations.indent(4));
    }

    static String onlyFault(Workspace workspace) {
        assertThat(workspace.faults()).hasSize(1);
        return workspace.faults().get(0).toString();
    }

    static DatasetReference reference(String id, @Nullable Integer version) {
        return new DatasetReference(new Text("dataset_id", id, new Location("p.yaml", 3)), version, AsOf.PERIOD_START);
    }
}
