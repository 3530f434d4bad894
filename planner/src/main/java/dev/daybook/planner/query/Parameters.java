package dev.daybook.planner.query;

import com.google.common.collect.Lists;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ValueException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The values of a statement's {@code ?}, as literals. Before there are any, it works out the type that each should have. */
final class Parameters {
    private static final List<ColumnType> LIKELY_TYPES =
            List.of(ColumnType.STRING, ColumnType.INTEGER, ColumnType.DATE, ColumnType.BOOLEAN);
    private static final Map<Class<?>, ColumnType> TYPE_OF_CLASS = Map.of(
            String.class, ColumnType.STRING,
            Long.class, ColumnType.INTEGER,
            Double.class, ColumnType.DOUBLE,
            Boolean.class, ColumnType.BOOLEAN,
            ByteString.class, ColumnType.BINARY,
            LocalDate.class, ColumnType.DATE,
            LocalTime.class, ColumnType.TIME,
            LocalDateTime.class, ColumnType.TIMESTAMP);

    private final Expressions expressions;
    private final @Nullable List<@Nullable Object> values;
    private final List<ColumnType> types;

    /** {@code values} is null while a statement is only being checked. */
    Parameters(Expressions expressions, int count, @Nullable List<@Nullable Object> values) {
        if (values != null && values.size() != count) {
            throw Fault.of(
                            ErrorCode.INVALID_CALL,
                            "the query has " + count + " parameters, but was given " + values.size() + " values")
                    .toException();
        }
        this.expressions = expressions;
        this.values = values;
        this.types = new ArrayList<>(Collections.nCopies(count, ColumnType.STRING));
    }

    List<ColumnType> types() {
        return List.copyOf(types);
    }

    RexNode value(int index) {
        Object value = values == null ? null : values.get(index);
        try {
            return value == null ? expressions.untypedNull() : literal(value);
        } catch (ValueException e) {
            throw Fault.of(ErrorCode.INVALID_CALL, "parameter " + (index + 1) + " " + e.getMessage())
                    .toException();
        }
    }

    /** Notes the type of a node, if it is a parameter. */
    void expect(RexNode resolved, ColumnType type) {
        if (Deferred.meaningOf(resolved) instanceof Meaning.Parameter parameter) {
            types.set(parameter.index(), type);
        }
    }

    /**
     * Makes a call. While checking, its parameters get the first type that it accepts, starting from those of the operands
     * beside them.
     */
    RexNode call(List<RexNode> resolved, List<RexNode> operands, Function<List<RexNode>, RexNode> call) {
        List<Integer> open = IntStream.range(0, resolved.size())
                .filter(index -> values == null && Deferred.meaningOf(resolved.get(index)) instanceof Meaning.Parameter)
                .boxed()
                .toList();
        if (open.isEmpty()) {
            return call.apply(operands);
        }
        Stream<ColumnType> beside = Lists.reverse(operands).stream()
                .filter(operand -> !Literals.isUntyped(operand))
                .map(Expressions::typeOf);
        for (ColumnType type :
                Stream.concat(beside, LIKELY_TYPES.stream()).distinct().toList()) {
            List<RexNode> tried = new ArrayList<>(operands);
            // Not a literal, which would fold the call away and leave the parameters beyond it untyped.
            open.forEach(index -> tried.set(
                    index, new RexDynamicParam(expressions.ref(0, type).getType(), -1 - index)));
            try {
                RexNode result = call.apply(tried);
                open.forEach(index -> expect(resolved.get(index), type));
                return result;
            } catch (DaybookException e) {
                // The next type may suit.
            }
        }
        // Its type depends on a value, as that of DATE_TRUNC(?, day) does; any fault will show at execution.
        return expressions.untypedNull();
    }

    private RexNode literal(Object value) {
        if (value instanceof BigDecimal number) {
            int scale = Math.max(0, number.scale());
            long precision = Math.max(1, Math.max((long) number.precision() - number.scale(), 0) + scale);
            if (precision > ColumnType.MAX_PRECISION) {
                BigDecimal shortest = number.stripTrailingZeros();
                if (shortest.scale() < number.scale() && number.scale() > 0) {
                    return literal(shortest);
                }
                throw new ValueException(
                        ErrorCode.INVALID_CALL, "has more than " + ColumnType.MAX_PRECISION + " digits");
            }
            return expressions.literal(number, ColumnType.decimal((int) precision, scale));
        }
        if (value instanceof Temporal moment
                && moment.isSupported(ChronoField.NANO_OF_SECOND)
                && moment.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
            throw new ValueException(ErrorCode.INVALID_CALL, "is finer than a microsecond");
        }
        if (value instanceof Temporal moment
                && moment.isSupported(ChronoField.YEAR)
                && (moment.get(ChronoField.YEAR) < 1 || moment.get(ChronoField.YEAR) > 9999)) {
            throw new ValueException(ErrorCode.INVALID_CALL, "is outside the years 1 to 9999");
        }
        ColumnType type = TYPE_OF_CLASS.get(value.getClass());
        if (type == null) {
            throw new ValueException(
                    ErrorCode.INVALID_CALL, "is a " + value.getClass().getSimpleName() + ", which no column can hold");
        }
        return expressions.literal(value, type);
    }
}
