package dev.daybook.scenario;

import dev.daybook.planner.error.Location;
import java.time.Duration;
import java.util.List;

/**
 * How a scenario went.
 *
 * @param problems each way in which the project did not do what was expected, or the scenario could not run
 */
public record ScenarioResult(String name, String project, Location location, List<String> problems, Duration time) {
    public ScenarioResult {
        problems = List.copyOf(problems);
    }

    public boolean passed() {
        return problems.isEmpty();
    }
}
