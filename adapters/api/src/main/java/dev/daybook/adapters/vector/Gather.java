package dev.daybook.adapters.vector;

import java.util.Arrays;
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

    /** Each row's place in a grid whose lines have {@code width} cells. */
    public static int[] cells(int[] lines, int width, int[] places) {
        int[] cells = new int[lines.length];
        for (int row = 0; row < cells.length; row++) {
            cells[row] = lines[row] * width + places[row];
        }
        return cells;
    }

    /** Whether any is negative: far quicker than finding them. */
    public static boolean hasNegative(int[] numbers) {
        int signs = 0;
        for (int number : numbers) {
            signs |= number;
        }
        return signs < 0;
    }

    /** The positions from {@code from} up to {@code to}. */
    public static int[] range(int from, int to) {
        int[] rows = new int[to - from];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = from + i;
        }
        return rows;
    }

    /** The positions that have the wanted flag. */
    public static int[] where(boolean[] flags, boolean wanted) {
        int[] rows = new int[flags.length];
        int count = 0;
        for (int row = 0; row < flags.length; row++) {
            rows[count] = row;
            count += flags[row] == wanted ? 1 : 0;
        }
        return Arrays.copyOf(rows, count);
    }

    /** The positions of the negative numbers. */
    public static int[] negative(int[] numbers) {
        return bySign(numbers, 0);
    }

    /** The positions of the others. */
    public static int[] notNegative(int[] numbers) {
        return bySign(numbers, -1);
    }

    private static int[] bySign(int[] numbers, int flip) {
        int[] rows = new int[numbers.length];
        int count = 0;
        for (int row = 0; row < numbers.length; row++) {
            rows[count] = row;
            count += (numbers[row] ^ flip) >>> 31;
        }
        return count == rows.length ? rows : Arrays.copyOf(rows, count);
    }
}
