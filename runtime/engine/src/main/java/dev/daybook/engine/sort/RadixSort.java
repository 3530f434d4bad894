package dev.daybook.engine.sort;

/** Sorts rows by unsigned long keys. It is stable, and passes only over the bits in which the keys differ. */
final class RadixSort {
    private static final int DIGIT_BITS = 11;
    private static final int FEW_ROWS = 48;

    private RadixSort() {}

    /** Rearranges both arrays alike, between {@code from} and {@code to}. */
    static void sort(long[] keys, int[] rows, int from, int to) {
        int size = to - from;
        if (size <= FEW_ROWS) {
            insertionSort(keys, rows, from, to);
            return;
        }
        long differing = 0;
        boolean sorted = true;
        for (int i = from + 1; i < to; i++) {
            differing |= keys[i] ^ keys[from];
            sorted &= Long.compareUnsigned(keys[i - 1], keys[i]) <= 0;
        }
        if (sorted) {
            return;
        }
        int bits = Math.min(DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(size));
        Run source = new Run(keys, rows, from);
        Run target = new Run(new long[size], new int[size], 0);
        boolean inPlace = true;
        while (differing != 0) {
            int shift = Long.numberOfTrailingZeros(differing);
            distribute(source, target, size, shift, (1 << bits) - 1);
            differing &= ~(((1L << bits) - 1) << shift);
            Run filled = target;
            target = source;
            source = filled;
            inPlace = !inPlace;
        }
        if (!inPlace) {
            System.arraycopy(source.keys(), 0, keys, from, size);
            System.arraycopy(source.rows(), 0, rows, from, size);
        }
    }

    private record Run(long[] keys, int[] rows, int start) {}

    private static void distribute(Run source, Run target, int size, int shift, int mask) {
        long[] keys = source.keys();
        int end = source.start() + size;
        int[] next = new int[mask + 1];
        for (int i = source.start(); i < end; i++) {
            next[(int) (keys[i] >>> shift) & mask]++;
        }
        int position = target.start();
        for (int digit = 0; digit <= mask; digit++) {
            int count = next[digit];
            next[digit] = position;
            position += count;
        }
        for (int i = source.start(); i < end; i++) {
            int place = next[(int) (keys[i] >>> shift) & mask]++;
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
