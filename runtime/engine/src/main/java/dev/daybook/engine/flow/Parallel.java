package dev.daybook.engine.flow;

import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Shares the work between two stages among idle cores. The caller takes part, so busy cores only make it serial. */
public final class Parallel {
    private static final int ROWS_EACH = 1 << 15;

    private Parallel() {}

    /** Work on the positions from {@code from} up to {@code to}. */
    public interface RangeWork {
        void run(int from, int to);
    }

    /** Covers the positions below {@code size}. */
    public static void ranges(int size, RangeWork work) {
        int parts = IntMath.divide(size, ROWS_EACH, RoundingMode.CEILING);
        each(parts, size, part -> work.run(part * ROWS_EACH, (int) Math.min(size, (part + 1L) * ROWS_EACH)));
    }

    /** Does each of {@code parts} pieces of work, which together touch so many rows. */
    public static void each(int parts, long rows, IntConsumer work) {
        AtomicInteger next = new AtomicInteger();
        Runnable takeParts = () -> {
            for (int part = next.getAndIncrement(); part < parts; part = next.getAndIncrement()) {
                work.accept(part);
            }
        };
        int threads = Math.min(parts, Runtime.getRuntime().availableProcessors());
        if (threads < 2 || rows <= ROWS_EACH) {
            takeParts.run();
        } else {
            IntStream.range(0, threads).parallel().forEach(thread -> takeParts.run());
        }
    }

    public static <T> List<T> map(int parts, long rows, IntFunction<T> work) {
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(parts);
        each(parts, rows, part -> results.set(part, work.apply(part)));
        return IntStream.range(0, parts).mapToObj(results::get).toList();
    }
}
