package dev.daybook.engine.key;

import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.planner.type.ColumnType;

/** Numbers the distinct values of one column from 0. NULL counts as a value. */
interface ValueCodes {
    static ValueCodes of(ColumnType type) {
        return switch (type.kind()) {
            case STRING, BINARY -> new BytesCodes();
            default -> new NumberCodes(type);
        };
    }

    int size();

    /** The heap that it takes. */
    long bytes();

    /** Each row's code. A value that has none gets one if {@code adding}, and is -1 otherwise. */
    int[] codes(FlatVector values, boolean adding);

    /** The values by code. */
    FlatVector values();
}
