package dev.daybook.adapters.vector;

import org.jspecify.annotations.Nullable;

/** Picks elements of primitive arrays by position. */
public final class Gather {
    private Gather() {}

    public static int[] ints(int[] values, int[] rows) {
        int[] taken = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            taken[i] = values[rows[i]];
        }
        return taken;
    }

    public static boolean[] booleans(boolean[] values, int[] rows) {
        boolean[] taken = new boolean[rows.length];
        for (int i = 0; i < rows.length; i++) {
            taken[i] = values[rows[i]];
        }
        return taken;
    }

    static boolean @Nullable [] nulls(boolean @Nullable [] nulls, int[] rows) {
        return nulls == null ? null : booleans(nulls, rows);
    }

    /** The positions from {@code from} up to {@code to}. */
    public static int[] range(int from, int to) {
        int[] rows = new int[to - from];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = from + i;
        }
        return rows;
    }
}
