package dev.daybook.adapters.io;

import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlKind;

/** A condition that is simple enough to hand to a database. It has no negation, so leaving out a test only widens it. */
public sealed interface RowFilter {
    RowFilter EVERY_ROW = new All(List.of());

    /** The same condition with each of its tests replaced. */
    RowFilter map(Function<Check, RowFilter> replacement);

    /**
     * A test of one column.
     *
     * @param kind one of the six comparisons, {@code IN}, {@code IS_NULL} or {@code IS_NOT_NULL}
     * @param values what the column is compared with, boxed
     */
    record Check(int column, SqlKind kind, List<Object> values) implements RowFilter {
        @Override
        public RowFilter map(Function<Check, RowFilter> replacement) {
            return replacement.apply(this);
        }
    }

    /** Holds where each part does. */
    record All(List<RowFilter> parts) implements RowFilter {
        @Override
        public RowFilter map(Function<Check, RowFilter> replacement) {
            return new All(parts.stream().map(part -> part.map(replacement)).toList());
        }
    }

    /** Holds where some part does. There is at least one. */
    record Any(List<RowFilter> parts) implements RowFilter {
        @Override
        public RowFilter map(Function<Check, RowFilter> replacement) {
            return new Any(parts.stream().map(part -> part.map(replacement)).toList());
        }
    }
}
