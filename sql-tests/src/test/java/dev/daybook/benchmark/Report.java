package dev.daybook.benchmark;

import com.google.common.math.Quantiles;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/** Times the two engines by turns, and prints a line for each case. */
final class Report {
    private final PrintStream out;
    private final int warmUpRounds;
    private final int timedRounds;
    private final List<Double> ratios = new ArrayList<>();

    /** One engine's work for a case. */
    interface Work {
        /** Does whatever is not to be timed. */
        default void prepare() throws Exception {}

        void run() throws Exception;
    }

    static Report timing(PrintStream out) {
        return new Report(out, 2, 3);
    }

    /** For checking the cases, not for timing them. */
    static Report once(PrintStream out) {
        return new Report(out, 0, 1);
    }

    private Report(PrintStream out, int warmUpRounds, int timedRounds) {
        this.warmUpRounds = warmUpRounds;
        this.timedRounds = timedRounds;
        this.out = out;
        out.printf(Locale.ROOT, "%-28s %11s %11s %7s%n", "", "Daybook ms", "DuckDB ms", "ratio");
    }

    /** Reports the medians, and then whatever {@code check} says, which throws if the results differ. */
    void compare(String name, Work daybook, Work duckDb, Callable<String> check) throws Exception {
        double[][] millis = new double[2][timedRounds];
        for (int round = -warmUpRounds; round < timedRounds; round++) {
            millis[0][Math.max(0, round)] = time(daybook);
            millis[1][Math.max(0, round)] = time(duckDb);
        }
        double ours = Quantiles.median().compute(millis[0]);
        double theirs = Quantiles.median().compute(millis[1]);
        ratios.add(theirs / ours);
        out.printf(Locale.ROOT, "%-28s %,11.1f %,11.1f %6.2fx  %s%n", name, ours, theirs, theirs / ours, check.call());
    }

    void finish() {
        out.printf(
                Locale.ROOT,
                "%-52s %6.2fx%n",
                "geometric mean",
                Math.exp(ratios.stream().mapToDouble(Math::log).average().orElse(0)));
    }

    private static double time(Work work) throws Exception {
        work.prepare();
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }
}
