package dev.daybook.planner.dialect;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.LibraryFunction;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/**
 * What each operator and function means, given operands that are already translated. It knows nothing of syntax, so it serves
 * parsed expressions and Calcite's own {@code RexCall}s alike. Faulty calls raise {@link TypingException}.
 */
public final class Calls {
    private static final Set<String> BARE_WORDS = Set.of(
            "CURRENT_DATE",
            "CURRENT_TIME",
            "CURRENT_TIMESTAMP",
            "LOCALTIME",
            "LOCALTIMESTAMP",
            "PI",
            "USER",
            "CURRENT_USER",
            "SESSION_USER",
            "SYSTEM_USER",
            "CURRENT_ROLE",
            "CURRENT_SCHEMA",
            "CURRENT_CATALOG",
            "CURRENT_PATH");

    private final Expressions expressions;
    private final LocalDateTime now;

    public Calls(Expressions expressions, LocalDateTime now) {
        this.expressions = expressions;
        this.now = now.truncatedTo(ChronoUnit.MICROS);
    }

    Expressions expressions() {
        return expressions;
    }

    static boolean needsNoParentheses(String name) {
        return BARE_WORDS.contains(name);
    }

    /**
     * Operands come in Calcite's order, with a unit of time as a text literal and the items of IN one by one. The three kinds
     * of TRIM are {@code BTRIM}, {@code LTRIM} and {@code RTRIM}, and an interval is added by {@code TIMESTAMPADD}.
     *
     * @param name as {@link SqlOperator#getName} has it, in capitals
     */
    public RexNode call(String name, List<RexNode> operands, Site site) {
        return new OperatorCalls(expressions, site)
                .call(name, operands)
                .orElseGet(() -> function(name, operands, site));
    }

    /** A call by name, which is never taken for an operator. */
    RexNode function(String name, List<RexNode> operands, Site site) {
        return new DateCalls(expressions, site, now)
                .call(name, operands)
                .or(() -> new FunctionCalls(expressions, site).call(name, operands))
                .orElseThrow(() -> unknown(name));
    }

    /**
     * A cast to a type that is written with a size.
     *
     * @param site null for a TRY_CAST
     */
    public RexNode cast(RexNode operand, ColumnType type, int precision, int scale, @Nullable Site site) {
        if (type.kind() == ColumnType.Kind.DECIMAL) {
            if (precision < 1 || precision > ColumnType.MAX_PRECISION || scale > precision) {
                throw TypingException.invalid(
                        "casts to decimal(" + precision + "," + scale + ")",
                        "the precision is 1 to 38, and the scale at most the precision");
            }
            return expressions.writtenCast(operand, ColumnType.decimal(precision, scale), site);
        }
        if ((type.equals(ColumnType.TIME) || type.equals(ColumnType.TIMESTAMP))
                && precision < 6
                && !Expressions.typeOf(operand).equals(ColumnType.DATE)) {
            throw TypingException.invalid(
                    "casts to " + type + "(" + precision + ")",
                    "leave the precision out, or write DATE_TRUNC('second', ...)");
        }
        RexNode cast = expressions.writtenCast(operand, type, site);
        // Only text is cut to a length: a number cut short would be another number.
        return (type.equals(ColumnType.STRING) && Expressions.typeOf(operand).equals(type))
                ? expressions.call(
                        Builtin.LEFT,
                        type,
                        null,
                        List.of(cast, expressions.literal((long) precision, ColumnType.INTEGER)))
                : cast;
    }

    private static TypingException unknown(String name) {
        Refusals.check(name);
        List<String> known = Stream.of(
                        FunctionCalls.names(), DateCalls.NAMES, Aggregates.names(), LibraryFunction.names())
                .flatMap(Collection::stream)
                .sorted()
                .toList();
        return TypingException.invalid(
                "uses " + name + ", which is not a known function",
                Suggestions.nearest(name, known)
                        .map(near -> "did you mean " + near + "?")
                        .orElse(""));
    }
}
