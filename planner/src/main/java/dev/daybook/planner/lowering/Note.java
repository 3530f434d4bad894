package dev.daybook.planner.lowering;

import dev.daybook.planner.plan.SourceTable;

/**
 * What a hidden column of a traced row records.
 *
 * @param operation 0 for the project's input
 * @param alias the join that it is about; empty if it is about the row itself
 * @param name the column or aggregate that it is about, if any
 */
public record Note(int operation, Kind kind, String alias, String name) {
    static final String COLUMN_PREFIX = "$$note";

    /** Each is NULL on the rows that its operation left alone. */
    public enum Kind {
        /** TRUE if the operation added or updated the row. */
        AFFECTED,
        /** TRUE if an output wrote the row, or an aggregate counted it. */
        SELECTED,
        /** A column's value before the operation. */
        OLD,
        /** The {@link SourceTable#POSITION} of the stored row that was read. */
        POSITION,
        /** A part of the stored row's natural key, or of a group's key. */
        KEY,
        /** A value of a join's row, or one by which an aggregate grouped the row itself. */
        FIELD,
        /** The number of rows in a group. */
        COUNT,
        /** An aggregate of a group. */
        TOTAL,
        /** The weight of an allocation's part. */
        WEIGHT,
        /** TRUE once the row has met the condition of the trace. */
        MATCHED
    }

    public static Note of(int operation, Kind kind) {
        return new Note(operation, kind, "", "");
    }

    static boolean isHeldBy(String column) {
        return column.startsWith(COLUMN_PREFIX);
    }
}
