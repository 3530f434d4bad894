package dev.daybook.cli;

import dev.daybook.draft.DatasetDraft;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.SystemFaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "add", description = "Write the definition of a dataset, inferred from a file or a folder.")
final class AddCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "A CSV, Excel or Parquet file, or a folder of them.")
    @SuppressWarnings("NullAway.Init") // set by picocli
    private Path file;

    @Option(names = "--id", paramLabel = "ID", description = "The dataset's id. Default: from the file's name.")
    private @Nullable String id;

    @Option(
            names = "--option",
            paramLabel = "NAME=VALUE",
            description = "How to read the file, as in date_format=dd/MM/yyyy. May be repeated.")
    private final Map<String, String> options = new LinkedHashMap<>();

    @Override
    public Integer call() {
        DatasetDraft draft = draft();
        String name = "datasets/" + draft.id() + ".yaml";
        Path definition = main().workspace().resolve(name);
        if (Files.exists(definition, LinkOption.NOFOLLOW_LINKS)) {
            throw Fault.of(ErrorCode.INVALID_CALL, "the workspace already has " + name)
                    .withHint("Nothing was changed. Choose another id with --id.")
                    .toException();
        }
        try {
            Files.createDirectories(main().workspace().resolve("datasets"));
            Files.writeString(definition, draft.yaml(), StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw SystemFaults.writing(name, e);
        }
        out().println("wrote " + name + "\n\n" + draft.yaml());
        draft.notes().forEach(note -> out().println("note: " + note));
        return 0;
    }

    private DatasetDraft draft() {
        // A shell completes paths from the current folder, and definitions give them from the workspace.
        Path inWorkspace = main().workspace().resolve(file);
        try {
            return DatasetDraft.of(
                    main().workspace(),
                    Files.exists(inWorkspace) || !Files.exists(file) ? inWorkspace : file,
                    id,
                    options);
        } catch (DaybookException e) {
            if (!String.valueOf(e.getMessage()).contains("option")) {
                throw e;
            }
            throw new DaybookException(
                    e.faults().stream()
                            .map(fault -> fault.withHint(
                                    (fault.hint() + "\nHere an option is given as --option NAME=VALUE.").strip()))
                            .toList(),
                    e);
        }
    }
}
