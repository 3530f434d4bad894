package dev.daybook.cli;

import dev.daybook.Daybook;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "validate", description = "Report every fault in the definitions, reading no rows.")
final class ValidateCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "PROJECT", description = "Only this project and what it uses.")
    private @Nullable String project;

    @Option(
            names = "--period",
            paramLabel = "PERIOD",
            description = "Check the project against this period's files only.")
    private @Nullable String period;

    @Override
    public Integer call() {
        if (project == null && period != null) {
            throw Fault.of(ErrorCode.INVALID_CALL, "--period needs a project").toException();
        }
        try (Daybook daybook = main().open()) {
            List<Fault> faults = project == null ? daybook.validate() : daybook.validate(project, period);
            if (faults.isEmpty()) {
                out().println("no faults");
                return 0;
            }
            faults.forEach(err()::println);
            err().println(counted(faults.size(), "fault"));
            return Main.INVALID;
        }
    }
}
