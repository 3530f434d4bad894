package dev.daybook.planner.function;

import java.util.UUID;

/** The layout of a generated {@code _row_id}. */
public final class RowIds {
    private static final long VERSION_MASK = 0xF000L;
    private static final long VERSION_8 = 0x8000L;
    private static final long VARIANT = 2L << 62;
    private static final int OPERATION_BITS = 13;
    private static final int POSITION_BITS = 49;

    private RowIds() {}

    /** A version 8 UUID of the run's prefix, the operation that added the row, and the row's position. */
    public static UUID of(long prefix, long operation, long position) {
        return new UUID(
                (prefix & ~VERSION_MASK) | VERSION_8,
                VARIANT | (low(operation, OPERATION_BITS) << POSITION_BITS) | low(position, POSITION_BITS));
    }

    private static long low(long value, int bits) {
        return value & ((1L << bits) - 1);
    }
}
