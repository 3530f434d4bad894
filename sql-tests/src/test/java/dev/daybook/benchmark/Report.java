package dev.daybook.benchmark;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.Quantiles;
import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.Callable;

/** Times the two engines by turns, and prints a line for each case. */
final class Report {
    private final PrintStream out;
    private final int warmUpRounds;
    private final int timedRounds;
    private final ListMultimap<String, Double> ratios = LinkedListMultimap.create();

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
    }

    /** Reports the medians, and then whatever {@code check} says, which throws if the results differ. */
    void compare(String name, Work daybook, Work duckDb, Callable<String> check) throws Exception {
        double[] millis = medians(1, daybook, duckDb);
        line(name, "", millis[0], millis[1], check.call());
    }

    /** Each work's time in milliseconds. Short ones need {@code repeats} times the usual number of rounds. */
    double[] medians(int repeats, Work... works) throws Exception {
        int factor = warmUpRounds == 0 ? 1 : repeats;
        double[][] millis = new double[works.length][timedRounds * factor];
        for (int round = -warmUpRounds * factor; round < timedRounds * factor; round++) {
            for (int work = 0; work < works.length; work++) {
                millis[work][Math.max(0, round)] = time(works[work]);
            }
        }
        return Arrays.stream(millis).mapToDouble(Quantiles.median()::compute).toArray();
    }

    /** The lines of one variant share a geometric mean. */
    void line(String name, String variant, double ours, double theirs, String remark) {
        if (ratios.isEmpty()) {
            out.printf(Locale.ROOT, "%-28s %11s %11s %7s%n", "", "Daybook ms", "DuckDB ms", "ratio");
        }
        ratios.put(variant, theirs / ours);
        out.printf(
                Locale.ROOT, "%-28s %,11.1f %,11.1f %6.2fx  %s%n", name + variant, ours, theirs, theirs / ours, remark);
    }

    @FormatMethod
    void note(String name, @FormatString String format, Object... figures) {
        out.printf(Locale.ROOT, "%-12s %s%n", name, String.format(Locale.ROOT, format, figures));
    }

    void finish() {
        ratios.asMap()
                .forEach((variant, each) -> out.printf(
                        Locale.ROOT,
                        "%-52s %6.2fx%n",
                        "geometric mean" + variant,
                        Math.exp(each.stream().mapToDouble(Math::log).average().orElseThrow())));
    }

    private static double time(Work work) throws Exception {
        work.prepare();
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }
}
