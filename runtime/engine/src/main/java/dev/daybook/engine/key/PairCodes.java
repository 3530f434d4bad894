package dev.daybook.engine.key;

import dev.daybook.adapters.vector.Gather;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers distinct pairs of codes from 0: in a grid while both sides are few, and then as {@link SparsePairs}. */
final class PairCodes {
    private static final int MAX_GRID_BITS = 22;

    /** Codes plus one, at {@code first << secondBits | second}. */
    private int[] grid = new int[1];

    private int firstBits;
    private int secondBits;
    private int[] cells = new int[8];
    private int size;
    private @Nullable SparsePairs hashed;

    int size() {
        return hashed == null ? size : hashed.size();
    }

    long bytes() {
        return Integer.BYTES * ((long) grid.length + cells.length) + (hashed == null ? 0 : hashed.bytes());
    }

    /** The sides have {@code firstCount} and {@code secondCount} codes by now. */
    int[] add(int[] first, int firstCount, int[] second, int secondCount) {
        makeRoom(bits(firstCount), bits(secondCount));
        int[] codes = hashed == null ? inGrid(first, second) : find(first, second);
        if (!Gather.hasNegative(codes)) {
            return codes;
        }
        for (int row : Gather.negative(codes)) {
            codes[row] = hashed == null
                    ? addToGrid(first[row] << secondBits | second[row])
                    : hashed.add(pair(first[row], second[row]));
        }
        return codes;
    }

    /** -1 for a pair that is not there, or of which a side is -1. */
    int[] find(int[] first, int[] second) {
        int[] codes = new int[first.length];
        SparsePairs index = hashed;
        if (index != null) {
            index.touch(first, second);
        }
        for (int row = 0; row < codes.length; row++) {
            if ((first[row] | second[row]) < 0) {
                codes[row] = -1;
            } else {
                codes[row] = index == null
                        ? grid[first[row] << secondBits | second[row]] - 1
                        : index.find(pair(first[row], second[row]));
            }
        }
        return codes;
    }

    /** The pairs by code, with the first side in the upper half. */
    long[] pairs() {
        if (hashed != null) {
            return hashed.pairs();
        }
        long[] pairs = new long[size];
        for (int code = 0; code < size; code++) {
            pairs[code] = pair(cells[code] >>> secondBits, cells[code] & ((1 << secondBits) - 1));
        }
        return pairs;
    }

    private int[] inGrid(int[] first, int[] second) {
        int[] codes = new int[first.length];
        int[] table = grid;
        int shift = secondBits;
        for (int row = 0; row < codes.length; row++) {
            codes[row] = table[first[row] << shift | second[row]] - 1;
        }
        return codes;
    }

    private int addToGrid(int cell) {
        if (grid[cell] == 0) {
            if (size == cells.length) {
                cells = Arrays.copyOf(cells, size * 2);
            }
            cells[size] = cell;
            grid[cell] = ++size;
        }
        return grid[cell] - 1;
    }

    private void makeRoom(int newFirstBits, int newSecondBits) {
        if (hashed != null || (newFirstBits == firstBits && newSecondBits == secondBits)) {
            return;
        }
        long[] pairs = pairs();
        firstBits = newFirstBits;
        secondBits = newSecondBits;
        size = 0;
        SparsePairs index = firstBits + secondBits > MAX_GRID_BITS ? new SparsePairs(firstBits >= secondBits) : null;
        hashed = index;
        grid = new int[index == null ? 1 << (firstBits + secondBits) : 0];
        for (long pair : pairs) {
            if (index == null) {
                addToGrid((int) (pair >>> 32) << secondBits | (int) pair);
            } else {
                index.add(pair);
            }
        }
    }

    private static int bits(int count) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, count - 1));
    }

    private static long pair(int first, int second) {
        return (long) first << 32 | second;
    }
}
