package dev.daybook.planner.function;

import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.TextLimit;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The functions that Daybook defines itself. Numeric operands are all exact (integers, and decimals of any scale) or all
 * doubles. A {@code unit} is a literal that holds the name of a {@link DateUnit}.
 */
public enum Builtin implements ScalarFunction {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    /** Has the sign of the dividend. */
    MOD,
    NEGATE,
    ABS,
    /** An integer, or a double for a double. */
    SIGN,
    /** {@code (number, digits)}. */
    ROUND,
    /** {@code (number, digits)}. */
    TRUNCATE,
    FLOOR,
    CEIL,
    /** To the call's type, as {@link Conversions#cast}. */
    CAST,
    TRY_CAST,
    /** To the call's type, as {@link Conversions#lossless}. */
    CONVERT,
    /** The first operand against the others, which are literals and not NULL. */
    IN,
    /** {@code (value, low, high)}. Like the next two, it stands only where comparisons would repeat a large operand. */
    BETWEEN,
    NULLIF,
    IS_NOT_DISTINCT,
    /** Skips NULLs. The operands have the result's kind and scale. */
    GREATEST,
    LEAST,
    /** {@code (text, pattern[, escape])}. */
    LIKE,
    ILIKE,
    /** The {@code ||} of any number of strings. */
    CONCAT,
    UPPER,
    LOWER,
    /** In code points, as are all positions and lengths. */
    LENGTH,
    /** {@code (text, start[, length])}. */
    SUBSTRING,
    /** {@code (text, characters)}, as are the next two. */
    TRIM,
    LTRIM,
    RTRIM,
    CONTAINS,
    STARTS_WITH,
    ENDS_WITH,
    LEFT,
    RIGHT,
    REPLACE,
    /** {@code (part, text[, start])}. */
    POSITION,
    /** {@code (unit, count, moment)}. */
    DATE_ADD,
    /** {@code (unit, start, end)}: the whole units from one to the other. */
    DATE_DIFF,
    /** {@code (unit, moment)}. */
    DATE_TRUNC,
    /** {@code (unit, moment)}, for the units that have no function of their own. */
    EXTRACT,
    YEAR,
    QUARTER,
    MONTH,
    DAY,
    LAST_DAY,
    /** {@code (prefix, operation, position)}, as {@link RowIds#of}. */
    ROW_ID;

    @Override
    public boolean isStrict() {
        return switch (this) {
            case BETWEEN, NULLIF, IS_NOT_DISTINCT, GREATEST, LEAST -> false;
            default -> true;
        };
    }

    @Override
    public @Nullable Object apply(
            List<@Nullable Object> arguments, List<ColumnType> argumentTypes, ColumnType resultType) {
        return apply(new Arguments(arguments, argumentTypes, resultType));
    }

    private @Nullable Object apply(Arguments in) {
        return switch (this) {
            case ADD -> Arithmetic.add(in.get(0), in.get(1), in.result());
            case SUBTRACT -> Arithmetic.subtract(in.get(0), in.get(1), in.result());
            case MULTIPLY -> Arithmetic.multiply(in.get(0), in.get(1), in.result());
            case DIVIDE -> Arithmetic.divide(in.get(0), in.get(1), in.result());
            case MOD -> Arithmetic.remainder(in.get(0), in.get(1), in.result());
            case NEGATE -> Arithmetic.negate(in.get(0), in.result());
            case ABS -> Arithmetic.abs(in.get(0), in.result());
            case SIGN -> Arithmetic.sign(in.get(0));
            case ROUND -> Arithmetic.round(in.get(0), in.integer(1), RoundingMode.HALF_UP, in.result());
            case TRUNCATE -> Arithmetic.round(in.get(0), in.integer(1), RoundingMode.DOWN, in.result());
            case FLOOR -> Arithmetic.round(in.get(0), 0, RoundingMode.FLOOR, in.result());
            case CEIL -> Arithmetic.round(in.get(0), 0, RoundingMode.CEILING, in.result());
            case CAST -> Conversions.cast(in.get(0), in.types().get(0), in.result());
            case TRY_CAST -> tryCast(in);
            case CONVERT -> Conversions.lossless(in.get(0), in.types().get(0), in.result());
            case IN -> Comparisons.isAmong(in);
            case BETWEEN -> Comparisons.isBetween(in);
            case NULLIF -> Comparisons.areSame(in) ? null : in.values().get(0);
            case IS_NOT_DISTINCT -> Comparisons.areSame(in);
            case GREATEST -> Comparisons.last(in, Values::compare);
            case LEAST -> Comparisons.last(in, (a, b) -> Values.compare(b, a));
            case LIKE, ILIKE ->
                LikePattern.compile(in.text(1), in.size() > 2 ? in.text(2) : null, this == ILIKE)
                        .matches(in.text(0));
            case CONCAT ->
                TextLimit.join(IntStream.range(0, in.size()).mapToObj(in::text).toList());
            case UPPER -> in.text(0).toUpperCase(Locale.ROOT);
            case LOWER -> in.text(0).toLowerCase(Locale.ROOT);
            case LENGTH -> Strings.length(in.text(0));
            case SUBSTRING ->
                in.size() > 2
                        ? Strings.substring(in.text(0), in.integer(1), in.integer(2))
                        : Strings.slice(in.text(0), in.integer(1), Long.MAX_VALUE);
            case TRIM -> Strings.trimEnd(Strings.trimStart(in.text(0), in.text(1)), in.text(1));
            case LTRIM -> Strings.trimStart(in.text(0), in.text(1));
            case RTRIM -> Strings.trimEnd(in.text(0), in.text(1));
            case CONTAINS -> in.text(0).contains(in.text(1));
            case STARTS_WITH -> in.text(0).startsWith(in.text(1));
            case ENDS_WITH -> in.text(0).endsWith(in.text(1));
            case LEFT -> Strings.left(in.text(0), in.integer(1));
            case RIGHT -> Strings.right(in.text(0), in.integer(1));
            case REPLACE -> Strings.replace(in.text(0), in.text(1), in.text(2));
            case POSITION -> Strings.position(in.text(0), in.text(1), in.size() > 2 ? in.integer(2) : 1);
            case DATE_ADD -> Dates.add(in.unit(), in.integer(1), in.get(2));
            case DATE_DIFF -> Dates.between(in.unit(), in.get(1), in.get(2));
            case DATE_TRUNC -> Dates.truncate(in.unit(), in.get(1));
            case EXTRACT -> Dates.extract(in.unit(), in.get(1));
            case YEAR -> Dates.extract(DateUnit.YEAR, in.get(0));
            case QUARTER -> Dates.extract(DateUnit.QUARTER, in.get(0));
            case MONTH -> Dates.extract(DateUnit.MONTH, in.get(0));
            case DAY -> Dates.extract(DateUnit.DAY, in.get(0));
            case LAST_DAY -> Dates.lastDay(in.get(0));
            case ROW_ID ->
                RowIds.of(in.integer(0), in.integer(1), in.integer(2)).toString();
        };
    }

    private static @Nullable Object tryCast(Arguments in) {
        try {
            return CAST.apply(in);
        } catch (ValueException e) {
            return null;
        }
    }
}
