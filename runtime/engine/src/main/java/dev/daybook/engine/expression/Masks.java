package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Operations on a flag for each row. A null mask has no flag set. Arguments are never changed, and may be returned.
 * The loops do not branch on a flag, since the processor cannot predict data.
 */
@SuppressWarnings("ShortCircuitBoolean") // && and || would branch
final class Masks {
    private static final int FEW = 256;

    private Masks() {}

    static boolean[] filled(int size, boolean value) {
        boolean[] mask = new boolean[size];
        Arrays.fill(mask, value);
        return mask;
    }

    static boolean[] not(boolean[] mask) {
        boolean[] result = new boolean[mask.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = mask[i] ^ true;
        }
        return result;
    }

    static boolean[] and(boolean[] left, boolean[] right) {
        boolean[] result = new boolean[left.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = left[i] & right[i];
        }
        return result;
    }

    static boolean[] andNot(boolean[] left, boolean @Nullable [] right) {
        return right == null ? left : and(left, not(right));
    }

    static boolean[] or(boolean[] left, boolean @Nullable [] right) {
        if (right == null) {
            return left;
        }
        boolean[] result = new boolean[left.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = left[i] | right[i];
        }
        return result;
    }

    static boolean @Nullable [] union(boolean @Nullable [] left, boolean @Nullable [] right) {
        return left == null ? right : or(left, right);
    }

    /** The mask, or null if it has no flag set. */
    static boolean @Nullable [] ifAny(boolean @Nullable [] mask) {
        if (mask != null) {
            for (boolean flag : mask) {
                if (flag) {
                    return mask;
                }
            }
        }
        return null;
    }

    static int count(boolean[] mask) {
        int count = 0;
        for (boolean flag : mask) {
            count += flag ? 1 : 0;
        }
        return count;
    }

    /** The ascending positions of the flags that are set. */
    static int[] positions(boolean[] mask) {
        return positions(mask, count(mask));
    }

    static int[] positions(boolean[] mask, int count) {
        int[] positions = new int[count];
        int end = count == 0 ? 0 : mask.length;
        while (end > 0 && !mask[end - 1]) {
            end--;
        }
        // Every position is written, and only a set flag keeps it from being overwritten.
        int next = 0;
        for (int i = 0; i < end; i++) {
            positions[next] = i;
            next += mask[i] ? 1 : 0;
        }
        return positions;
    }

    /** The positions whose entries have their flags set. Where few are expected, a branch is predictable after all. */
    static int[] positions(boolean[] byEntry, int[] ids, boolean expectsFew) {
        return expectsFew ? fewPositions(byEntry, ids) : manyPositions(byEntry, ids);
    }

    private static int[] fewPositions(boolean[] byEntry, int[] ids) {
        int[] positions = new int[FEW];
        int count = 0;
        for (int i = 0; i < ids.length; i++) {
            if (byEntry[ids[i]]) {
                if (count == FEW) {
                    return manyPositions(byEntry, ids);
                }
                positions[count++] = i;
            }
        }
        return Arrays.copyOf(positions, count);
    }

    private static int[] manyPositions(boolean[] byEntry, int[] ids) {
        int[] positions = new int[ids.length];
        int count = 0;
        for (int i = 0; i < ids.length; i++) {
            positions[count] = i;
            count += byEntry[ids[i]] ? 1 : 0;
        }
        return count == ids.length ? positions : Arrays.copyOf(positions, count);
    }

    /** Each row's value from {@code set} or from {@code others}, as its flag says. */
    static LongVector choose(boolean[] mask, LongVector set, LongVector others) {
        long[] first = set.values();
        long[] second = others.values();
        long[] values = new long[mask.length];
        for (int i = 0; i < values.length; i++) {
            int flag = mask[i] ? 1 : 0;
            values[i] = second[i] ^ ((first[i] ^ second[i]) & -flag);
        }
        boolean[] firstNulls = set.nulls();
        boolean[] secondNulls = others.nulls();
        return new LongVector(
                values,
                ifAny(union(
                        firstNulls == null ? null : and(firstNulls, mask),
                        secondNulls == null ? null : andNot(secondNulls, mask))));
    }

    /** A mask of the given size that has each flag at the corresponding one of the ascending positions. */
    static boolean[] spread(boolean[] mask, int[] positions, int size) {
        if (positions.length == size) {
            return mask;
        }
        boolean[] result = new boolean[size];
        Scatter.booleans(mask, positions, result);
        return result;
    }

    /** A boolean vector, which must read false under its NULLs. */
    static BooleanVector toVector(boolean[] values, boolean @Nullable [] nulls) {
        return new BooleanVector(andNot(values, nulls), nulls);
    }
}
