package dev.daybook.cli;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableMap;
import dev.daybook.Daybook;
import dev.daybook.catalog.VacuumResult;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "vacuum", description = "Remove old versions of registered datasets, except those that a project pins.")
final class VacuumCommand extends Subcommand {
    @Option(
            names = "--keep",
            paramLabel = "N",
            required = true,
            description = "Keep each dataset's last N versions. The latest always stays.")
    private int keep;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        if (keep < 0) {
            throw Fault.of(ErrorCode.INVALID_CALL, "--keep cannot be negative").toException();
        }
        try (Daybook daybook = main().open()) {
            VacuumResult result = daybook.vacuum(keep);
            if (json) {
                printJson(ImmutableMap.of(
                        "removed",
                        result.removed(),
                        "files_deleted",
                        result.filesDeleted(),
                        "bytes_freed",
                        result.bytesFreed(),
                        "files_in_use",
                        result.filesInUse()));
                return 0;
            }
            result.removed()
                    .forEach((name, versions) -> out().println("removed " + counted(versions.size(), "version") + " of "
                            + name + ": " + Joiner.on(", ").join(versions)));
            out().println("deleted " + counted(result.filesDeleted(), "file") + ": "
                    + counted(result.bytesFreed(), "byte"));
            if (result.filesInUse() > 0) {
                out().println("left " + counted(result.filesInUse(), "file")
                        + " for the next vacuum: a query or run may still be reading");
            }
            return 0;
        }
    }
}
