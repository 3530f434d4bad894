package dev.daybook.source;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.DeclaredColumn;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.lowering.PeriodConditions;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.SystemColumn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column that a dataset has, or may have, before any file has been seen.
 *
 * @param header its name in a format that has no types of its own
 * @param type null if the files decide
 * @param required whether every file must have it
 * @param declared whether the table has it even if no file does
 */
record Wanted(
        String name, String header, @Nullable ColumnType type, boolean nullable, boolean required, boolean declared) {
    private static final List<SystemColumn> STORED_SYSTEM_COLUMNS =
            List.of(SystemColumn.ROW_ID, SystemColumn.UPDATED_AT, SystemColumn.DELETED, SystemColumn.PERIOD);

    /** A column found in the files of a dataset that declares none. */
    static Wanted found(String name) {
        return new Wanted(name, name, null, true, true, false);
    }

    /** The declared columns, then the period and system columns, by {@link Column#key}. */
    static Map<String, Wanted> by(Dataset dataset) {
        Map<String, Wanted> wanted = new LinkedHashMap<>();
        for (DeclaredColumn column : dataset.columns()) {
            String name = column.name().value();
            wanted.put(
                    Column.key(name),
                    new Wanted(name, column.header(), column.type(), column.nullable(), !column.optional(), true));
        }
        for (String name : PeriodConditions.columnsOf(dataset)) {
            boolean nullable = name.equals(PeriodConditions.VALID_TO);
            wanted.merge(
                    Column.key(name),
                    new Wanted(name, name, null, nullable, true, true),
                    (own, implied) -> new Wanted(
                            own.name(), own.header(), own.type(), own.nullable() && nullable, own.required(), true));
        }
        for (SystemColumn system : STORED_SYSTEM_COLUMNS) {
            Column column = system.column();
            wanted.putIfAbsent(
                    column.name(), new Wanted(column.name(), column.name(), column.type(), true, false, false));
        }
        return wanted;
    }

    /** The type to read it as where the files have text or nothing to go by. */
    ColumnType typeOrUsual(Dataset dataset) {
        if (type != null) {
            return type;
        }
        return dataset.temporalMode() == TemporalMode.BITEMPORAL && declared ? ColumnType.DATE : ColumnType.STRING;
    }
}
