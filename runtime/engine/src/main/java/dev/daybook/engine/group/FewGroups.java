package dev.daybook.engine.group;

import org.jspecify.annotations.Nullable;

/** The groups of a batch's rows, when there are so few that each is best totalled once for the whole batch. */
final class FewGroups {
    private static final int LEAST_ROWS_EACH = 16;
    /** Neighbouring rows add to different slots, so that a run of one group does not wait on each store. */
    private static final int LANES = 4;

    private final int[] groups;
    private final int count;
    private int @Nullable [] sizes;

    FewGroups(int[] groups, int count) {
        this.groups = groups;
        this.count = count;
    }

    static boolean suit(int rows, int groups) {
        return groups <= rows / LEAST_ROWS_EACH;
    }

    int count() {
        return count;
    }

    int[] groups() {
        return groups;
    }

    /** How many rows each group has. */
    int[] sizes() {
        if (sizes == null) {
            int[] slots = new int[count * LANES];
            if (count == 1) {
                slots[0] = groups.length;
            } else {
                for (int row = 0; row < groups.length; row++) {
                    slots[groups[row] * LANES + (row & (LANES - 1))]++;
                }
            }
            sizes = new int[count];
            for (int slot = 0; slot < slots.length; slot++) {
                sizes[slot / LANES] += slots[slot];
            }
        }
        return sizes;
    }

    /** Each group's total; null if the values are so large that one might not fit. */
    long @Nullable [] totals(long[] values) {
        long[] slots = new long[count * LANES];
        long magnitude = 0;
        if (count == 1) {
            long total = 0;
            for (long value : values) {
                total += value;
                magnitude |= value ^ (value >> 63);
            }
            slots[0] = total;
        } else {
            for (int row = 0; row < values.length; row++) {
                long value = values[row];
                slots[groups[row] * LANES + (row & (LANES - 1))] += value;
                magnitude |= value ^ (value >> 63);
            }
        }
        long[] totals = new long[count];
        for (int slot = 0; slot < slots.length; slot++) {
            totals[slot / LANES] += slots[slot];
        }
        return magnitude < Long.MAX_VALUE / Math.max(1, values.length) ? totals : null;
    }
}
