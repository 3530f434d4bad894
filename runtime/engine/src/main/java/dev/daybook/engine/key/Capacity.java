package dev.daybook.engine.key;

/** Sizes of arrays that grow with the data. */
public final class Capacity {
    private static final int MAX_LENGTH = Integer.MAX_VALUE - 16;

    private Capacity() {}

    public static int doubled(int length) {
        return exactly(2L * length);
    }

    /** A length of at least {@code needed}, with room to spare. */
    public static int atLeast(long needed) {
        return (int) Math.max(exactly(needed), Math.min(MAX_LENGTH, needed + needed / 2));
    }

    public static int exactly(long needed) {
        if (needed > MAX_LENGTH) {
            throw new OutOfMemoryError("more than one array can hold");
        }
        return (int) needed;
    }
}
