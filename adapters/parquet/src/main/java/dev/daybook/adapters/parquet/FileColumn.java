package dev.daybook.adapters.parquet;

import dev.daybook.planner.type.ColumnType;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * A top-level column of a file being read.
 *
 * @param leaf its position among the chunks of a row group
 */
record FileColumn(SchemaElement element, int leaf, ColumnType type, Meaning meaning) {
    /** How stored values become values of the column's type. */
    enum Meaning {
        AS_STORED,
        /** As stored, under an annotation whose order is undefined or not known to us. */
        UNORDERED,
        TEXT,
        UUID,
        UNSIGNED_32,
        UNSIGNED_64,
        DECIMAL,
        FLOAT16,
        MILLIS,
        MICROS,
        NANOS,
        INT96,
        ALWAYS_NULL
    }

    String name() {
        return element.getName();
    }

    Type storage() {
        return element.getType();
    }

    boolean isNested() {
        return type.kind() == ColumnType.Kind.NESTED;
    }

    boolean isOptional() {
        return element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
    }

    /** The bytes that a plain value takes; zero for booleans and for values of varying length. */
    int width() {
        return switch (storage()) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> Long.BYTES + Integer.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
        };
    }

    ColumnChunk chunkIn(RowGroup group) {
        return group.getColumns().get(leaf);
    }
}
