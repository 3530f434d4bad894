package dev.daybook.tests.differential;

import java.util.List;

/** A column of the model; that of a lookup is named {@code alias.column}. */
record Field(String name, Type type) {
    static final Field DELETED = new Field("_deleted", Type.BOOLEAN);
    static final Field OPERATION_SEQ = new Field("_operation_seq", Type.INTEGER);
    static final Field SOURCE_DATASET = new Field("_source_dataset", Type.STRING);
    static final Field PERIOD = new Field("_period", Type.STRING);
    static final String ROW_ID = "_row_id";
    static final String UPDATED_AT = "_updated_at";
    static final List<String> SYSTEM_NAMES =
            List.of(ROW_ID, SOURCE_DATASET.name, OPERATION_SEQ.name, UPDATED_AT, DELETED.name, PERIOD.name);

    boolean isSystem() {
        return name.startsWith("_");
    }

    Field under(String alias) {
        return new Field(alias + "." + name, type);
    }
}
