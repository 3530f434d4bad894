package dev.daybook.planner.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * What the names in one part of an expression can mean.
 *
 * @param rows what aggregates see; null, like the sink, where there can be none
 */
record Names(Scope scope, @Nullable Scope rows, @Nullable AggregateSink sink) {
    boolean isColumn(String word) {
        return scope.find(List.of(word)).isPresent() || isUngrouped(List.of(word));
    }

    /** Empty unless the name is a column that can be used here, or one that is simply unknown. */
    Optional<RexNode> find(List<String> parts) {
        String name = String.join(".", parts);
        Optional<RexNode> column = scope.find(parts);
        if (column.isEmpty() && isUngrouped(parts)) {
            throw TypingException.invalid(
                    "uses \"" + name + "\", which is neither grouped nor aggregated",
                    "add it to group_by, or put it in an aggregate such as SUM or MAX");
        }
        if (column.isPresent() && Expressions.typeOf(column.get()).equals(ColumnType.NESTED)) {
            throw TypingException.mismatch(
                    "uses \"" + name + "\", which is a list, map or struct", "only flat columns can be used");
        }
        return column;
    }

    TypingException unknown(List<String> parts, boolean inQuotes) {
        String hint = requireNonNullElse(rows, scope).hint(parts);
        if (parts.size() > 1
                && parts.get(0).equalsIgnoreCase("run")
                && scope.find(List.of("run", "period")).isEmpty()) {
            hint = "this run has no period";
        } else if (inQuotes) {
            hint += "\ndouble quotes are for names; text goes in single quotes";
        }
        return new TypingException(ErrorCode.COLUMN_NOT_FOUND, "uses \"" + String.join(".", parts) + "\"", hint);
    }

    private boolean isUngrouped(List<String> parts) {
        return rows != null && rows.find(parts).isPresent();
    }
}
