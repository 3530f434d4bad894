package dev.daybook.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.SystemFaults;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Fill a folder with a working example workspace.")
final class InitCommand extends Subcommand {
    private static final List<String> FILES = List.of(
            "datasets.yaml",
            "close.yaml",
            "tests.yaml",
            "data/ledger.csv",
            "data/accounts.csv",
            "data/rates.csv",
            "data/budgets.csv");

    /** A folder that has one of these keeps its own. */
    private static final List<String> EDITOR_FILES = List.of("daybook.schema.json", ".vscode/settings.json");

    @Parameters(arity = "0..1", paramLabel = "FOLDER", description = "Default: the workspace.")
    private @Nullable Path folder;

    @Override
    public Integer call() {
        Path root = folder == null ? main().workspace() : folder;
        List<String> existing = FILES.stream()
                .filter(name -> Files.exists(root.resolve(name), LinkOption.NOFOLLOW_LINKS))
                .toList();
        if (!existing.isEmpty()) {
            throw Fault.of(ErrorCode.INVALID_CALL, root + " already has " + String.join(", ", existing))
                    .withHint("Nothing was changed. Name a new folder, as in \"daybook init books\".")
                    .toException();
        }
        for (String name : Iterables.concat(FILES, EDITOR_FILES)) {
            Path file = root.resolve(name);
            if (EDITOR_FILES.contains(name) && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                continue;
            }
            try (InputStream content =
                    Resources.getResource(InitCommand.class, "example/" + name).openStream()) {
                Files.createDirectories(requireNonNull(file.getParent()));
                Files.copy(content, file);
            } catch (IOException e) {
                throw SystemFaults.writing(file.toString(), e);
            }
        }
        out().println("created an example in " + root + ". In that folder, try: daybook run close --period 2026-01");
        return 0;
    }
}
