package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.BooleanVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Operations on a flag for each row. A null mask has no flag set. Arguments are never changed, and may be returned.
 * The loops do not branch on a flag, since the processor cannot predict data.
 */
@SuppressWarnings("ShortCircuitBoolean") // && and || would branch
final class Masks {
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
