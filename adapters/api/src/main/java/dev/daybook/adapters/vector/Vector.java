package dev.daybook.adapters.vector;

/** The values of one column for a run of rows. A vector does not know its column type: its holder does. */
public sealed interface Vector permits FlatVector, DictionaryVector, ConstantVector {
    int size();

    boolean isNull(int row);

    /** The given rows, in the given order; they may repeat. */
    Vector take(int[] rows);

    /** The same values, one stored for each row. */
    FlatVector flatten();

    /** False only if no row is NULL. It takes no time. */
    boolean mayHaveNulls();
}
