package dev.daybook.engine.expression;

/** Writes values to ascending positions of an array. As many positions as the array is long means all of them. */
final class Scatter {
    private Scatter() {}

    static void booleans(boolean[] values, int[] positions, boolean[] target) {
        if (!copied(values, positions, target, target.length)) {
            for (int i = 0; i < positions.length; i++) {
                target[positions[i]] = values[i];
            }
        }
    }

    static void ints(int[] values, int[] positions, int[] target) {
        if (!copied(values, positions, target, target.length)) {
            for (int i = 0; i < positions.length; i++) {
                target[positions[i]] = values[i];
            }
        }
    }

    static void longs(long[] values, int[] positions, long[] target) {
        if (!copied(values, positions, target, target.length)) {
            for (int i = 0; i < positions.length; i++) {
                target[positions[i]] = values[i];
            }
        }
    }

    static void doubles(double[] values, int[] positions, double[] target) {
        if (!copied(values, positions, target, target.length)) {
            for (int i = 0; i < positions.length; i++) {
                target[positions[i]] = values[i];
            }
        }
    }

    private static boolean copied(Object values, int[] positions, Object target, int size) {
        if (positions.length == size) {
            System.arraycopy(values, 0, target, 0, size);
        }
        return positions.length == size;
    }
}
