package dev.daybook.cli;

import dev.daybook.Daybook;
import dev.daybook.scenario.ScenarioResult;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Run the workspace's scenarios. They write nothing.")
final class TestCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "PROJECT", description = "Only this project's scenarios.")
    private @Nullable String project;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the results as JUnit XML.")
    private @Nullable Path junit;

    @Override
    public Integer call() {
        try (Daybook daybook = main().open()) {
            List<ScenarioResult> results = daybook.test(project);
            for (ScenarioResult result : results) {
                out().println(
                                result.passed()
                                        ? "ok    " + result.name()
                                        : "FAIL  " + result.name() + " (" + result.location() + ")");
                result.problems().forEach(problem -> out().print(problem.indent(6)));
            }
            long failed = results.stream().filter(result -> !result.passed()).count();
            out().println((results.size() - failed) + " passed, " + failed + " failed");
            if (junit != null) {
                JunitReport.write(results, junit);
            }
            return failed == 0 ? 0 : Main.FAILED;
        }
    }
}
