package dev.daybook;

import dev.daybook.planner.error.DaybookException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What came of running a range of periods, or every project. */
public record SeriesResult(List<Entry> runs, boolean succeeded) {
    public SeriesResult {
        runs = List.copyOf(runs);
    }

    /**
     * One project in one period.
     *
     * @param result null if the run never began
     * @param failure null unless it failed
     * @param skippedBecause null unless it was left out
     */
    public record Entry(
            String project,
            @Nullable String period,
            @Nullable RunResult result,
            @Nullable DaybookException failure,
            @Nullable String skippedBecause) {
        /** As in {@code close 2026-01}. */
        public String label() {
            return period == null ? project : project + " " + period;
        }
    }
}
