package dev.daybook.adapters.parquet;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Which rows of a page being read have a value: the definition levels of a flat column, as a bitmap. */
final class Presence {
    private final long[] words;

    /** For each word, the values in the rows before it. */
    private final int[] ranks;

    private Presence(long[] words) {
        this.words = words;
        this.ranks = new int[words.length];
        for (int i = 1; i < words.length; i++) {
            ranks[i] = ranks[i - 1] + Long.bitCount(words[i - 1]);
        }
    }

    /** Null if every row has a value. */
    static @Nullable Presence decode(byte[] data, int start, int end, int rows) {
        RunCursor runs = new RunCursor(data, start, end, 1);
        runs.seek(0);
        if (!runs.isPacked() && runs.repeated() == 1 && runs.end() >= rows) {
            return null;
        }
        long[] words = new long[rows / Long.SIZE + 2];
        for (int row = 0; row < rows; row = runs.end()) {
            runs.seek(row);
            addRun(runs, data, Math.min(rows, runs.end()), words);
        }
        Presence presence = new Presence(words);
        return presence.valuesBefore(rows) == rows ? null : presence;
    }

    private static void addRun(RunCursor run, byte[] data, int end, long[] words) {
        boolean packed = run.isPacked();
        UnreadableException.check(packed || run.repeated() <= 1, "a page is damaged: it marks its NULLs wrongly");
        int offset = run.packedOffset();
        for (long row = run.start(); row < end; row += Long.SIZE, offset += Long.BYTES) {
            long bits = packed ? Words.getLong(data, offset) : -run.repeated();
            bits &= -1L >>> Math.max(0, Long.SIZE - (end - row));
            words[(int) (row >>> 6)] |= bits << row;
            words[(int) (row >>> 6) + 1] |= bits >>> 1 >>> ~row;
        }
    }

    int valuesBefore(int row) {
        return ranks[row >>> 6] + Long.bitCount(words[row >>> 6] & ((1L << row) - 1));
    }

    boolean[] nulls(int from, int count) {
        boolean[] nulls = new boolean[count];
        for (int at = 0; at < count; ) {
            int row = from + at;
            int span = Math.min(count - at, Long.SIZE - (row & 63));
            long absent = (~words[row >>> 6] >>> row) & (-1L >>> (Long.SIZE - span));
            for (; absent != 0; absent &= absent - 1) {
                nulls[at + Long.numberOfTrailingZeros(absent)] = true;
            }
            at += span;
        }
        return nulls;
    }

    /** Marks which of the rows are NULL, and returns the positions of the others' values. Overwrites the rows. */
    int[] locate(int[] rows, boolean[] nulls) {
        int found = 0;
        for (int i = 0; i < rows.length; i++) {
            int row = rows[i];
            int present = (int) (words[row >>> 6] >>> row) & 1;
            nulls[i] = present == 0;
            rows[found] = valuesBefore(row);
            found += present;
        }
        return found == rows.length ? rows : Arrays.copyOf(rows, found);
    }
}
