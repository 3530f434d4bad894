package dev.daybook.engine.sort;

import com.google.common.primitives.Ints;
import dev.daybook.engine.flow.Parallel;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Sorts rows by unsigned long keys. It is stable, and passes only over the bits in which the keys differ. Many rows
 * are first divided by their highest bits, into parts that fit a core's cache and are sorted side by side.
 */
final class RadixSort {
    private static final int DIGIT_BITS = 11;
    private static final int DIVIDING_BITS = 9;
    private static final int FEW_ROWS = 48;
    private static final int MANY_ROWS = 1 << 16;

    private RadixSort() {}

    private record Run(long[] keys, int[] rows, int start) {
        Run from(int offset) {
            return new Run(keys, rows, start + offset);
        }

        void copyTo(Run target, int size) {
            System.arraycopy(keys, start, target.keys, target.start, size);
            System.arraycopy(rows, start, target.rows, target.start, size);
        }
    }

    /** Rearranges both arrays alike, between {@code from} and {@code to}. */
    static void sort(long[] keys, int[] rows, int from, int to) {
        int size = to - from;
        Run run = new Run(keys, rows, from);
        long differing = bitsLeftToSort(run, size);
        if (differing != 0) {
            sort(run, new Run(new long[size], new int[size], 0), size, differing, false);
        }
    }

    /** The result ends up in {@code spare} if {@code moving}, and otherwise where the rows are. */
    private static void sort(Run run, Run spare, int size, long differing, boolean moving) {
        if (size > MANY_ROWS && differing != 0) {
            int[] starts = divide(
                    run, spare, size, Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(differing) - DIVIDING_BITS));
            Parallel.each(starts.length - 1, size, part -> {
                Run own = spare.from(starts[part]);
                int count = starts[part + 1] - starts[part];
                sort(own, run.from(starts[part]), count, bitsLeftToSort(own, count), !moving);
            });
            return;
        }
        int mask = (1 << Math.min(DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(size))) - 1;
        boolean moved = false;
        for (long left = differing; left != 0; moved = !moved) {
            int shift = Long.numberOfTrailingZeros(left);
            Run source = moved ? spare : run;
            int[] next = count(source, size, shift, mask);
            toStarts(List.of(next));
            place(source, moved ? run : spare, size, shift, next);
            left &= ~((long) mask << shift);
        }
        if (moved != moving) {
            (moved ? spare : run).copyTo(moved ? run : spare, size);
        }
    }

    /** Zero if the rows are in order, as a few of them are put at once. */
    private static long bitsLeftToSort(Run run, int size) {
        long[] keys = run.keys();
        int from = run.start();
        if (size <= FEW_ROWS) {
            insertionSort(keys, run.rows(), from, from + size);
            return 0;
        }
        long differing = 0;
        boolean sorted = true;
        for (int i = from + 1; i < from + size; i++) {
            differing |= keys[i] ^ keys[from];
            sorted &= keys[i - 1] + Long.MIN_VALUE <= keys[i] + Long.MIN_VALUE;
        }
        return sorted ? 0 : differing;
    }

    /** Where each part starts in the target, and then where the last ends. */
    private static int[] divide(Run source, Run target, int size, int shift) {
        int slices = Runtime.getRuntime().availableProcessors();
        int each = size / slices;
        IntUnaryOperator length = slice -> slice == slices - 1 ? size - slice * each : each;
        List<int[]> next = Parallel.map(
                slices,
                size,
                slice -> count(source.from(slice * each), length.applyAsInt(slice), shift, (1 << DIVIDING_BITS) - 1));
        toStarts(next);
        int[] starts = Ints.concat(next.get(0), new int[] {size});
        Parallel.each(
                slices,
                size,
                slice -> place(source.from(slice * each), target, length.applyAsInt(slice), shift, next.get(slice)));
        return starts;
    }

    private static int[] count(Run source, int size, int shift, int mask) {
        long[] keys = source.keys();
        int[] counts = new int[mask + 1];
        for (int i = source.start(); i < source.start() + size; i++) {
            counts[(int) (keys[i] >>> shift) & mask]++;
        }
        return counts;
    }

    /** Turns each slice's counts into the places of its first row of each digit. */
    private static void toStarts(List<int[]> slices) {
        int[][] counts = slices.toArray(int[][]::new);
        int position = 0;
        for (int digit = 0; digit < counts[0].length; digit++) {
            for (int[] slice : counts) {
                int count = slice[digit];
                slice[digit] = position;
                position += count;
            }
        }
    }

    private static void place(Run source, Run target, int size, int shift, int[] next) {
        long[] keys = source.keys();
        int mask = next.length - 1;
        for (int i = source.start(); i < source.start() + size; i++) {
            int place = target.start() + next[(int) (keys[i] >>> shift) & mask]++;
            target.keys()[place] = keys[i];
            target.rows()[place] = source.rows()[i];
        }
    }

    private static void insertionSort(long[] keys, int[] rows, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long key = keys[i];
            int row = rows[i];
            int place = i;
            for (; place > from && Long.compareUnsigned(keys[place - 1], key) > 0; place--) {
                keys[place] = keys[place - 1];
                rows[place] = rows[place - 1];
            }
            keys[place] = key;
            rows[place] = row;
        }
    }
}
