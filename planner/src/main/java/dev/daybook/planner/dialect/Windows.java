package dev.daybook.planner.dialect;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.plan.WindowCall;
import dev.daybook.planner.plan.WindowCall.Kind;
import dev.daybook.planner.plan.WindowCall.Option;
import dev.daybook.planner.plan.WindowColumns;
import dev.daybook.planner.plan.Windowing;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Checks and types the calls over one window. Faulty ones raise {@link TypingException}. */
public final class Windows {
    private final Calls calls;
    private final Expressions expressions;
    private final WindowColumns columns;
    private final Site site;
    private final Over over;
    private final Windowing.Window window;

    public Windows(Calls calls, WindowColumns columns, Over over, Site site) {
        this.calls = calls;
        this.expressions = calls.expressions();
        this.columns = columns;
        this.site = site;
        this.over = over;
        this.window = new Windowing.Window(
                over.partition().stream().map(this::input).toList(),
                over.order().stream()
                        .map(key -> new RelFieldCollation(
                                input(key.value()),
                                key.descending()
                                        ? RelFieldCollation.Direction.DESCENDING
                                        : RelFieldCollation.Direction.ASCENDING,
                                key.nullsFirst()
                                        ? RelFieldCollation.NullDirection.FIRST
                                        : RelFieldCollation.NullDirection.LAST))
                        .toList());
    }

    /** Whether a name, in capitals, is that of a function which needs OVER. */
    public static boolean needsWindow(String name) {
        return Arrays.stream(Kind.values())
                .anyMatch(kind -> kind.name().equals(name) && kind.aggregate().isEmpty());
    }

    /** One of {@link Aggregates}, with the same operands. */
    public RexNode aggregate(String name, boolean distinct, RexNode argument, RexNode filter) {
        List<WindowCall.Frame> pieces = pieces();
        AggregateSink sink = (function, once, value, at) -> {
            if (once && !pieces.equals(List.of(WindowCall.Frame.WHOLE))) {
                throw TypingException.invalid(
                        "uses DISTINCT over a moving frame, which is not supported",
                        "leave out ORDER BY to take the whole partition");
            }
            return pieces.stream()
                    .map(piece -> total(function, once, value, piece))
                    .reduce((left, right) -> combined(function, left, right))
                    .orElseThrow();
        };
        return new Aggregates(expressions, sink, site).call(name, distinct, argument, filter);
    }

    private RexNode total(
            AggregateFunction function, boolean distinct, @Nullable RexNode value, WindowCall.Frame frame) {
        return add(
                Kind.valueOf(function.name()),
                value == null ? List.of() : List.of(value),
                0,
                distinct ? Option.DISTINCT : Option.NONE,
                frame,
                function.resultType(value == null ? null : Expressions.typeOf(value)));
    }

    private RexNode combined(AggregateFunction function, RexNode left, RexNode right) {
        if (function == AggregateFunction.MIN || function == AggregateFunction.MAX) {
            return calls.call(function == AggregateFunction.MIN ? "LEAST" : "GREATEST", List.of(left, right), site);
        }
        return calls.call("COALESCE", List.of(calls.call("+", List.of(left, right), site), left, right), site);
    }

    /** LAG or LEAD with a distance for each row. A negative one goes the other way, and a NULL gives NULL. */
    RexNode atVaryingDistance(String name, boolean ignoreNulls, List<RexNode> operands) {
        TypingException.checkCount(name, operands, 2, 3);
        RexNode distance = expressions
                .unify(List.of(operands.get(1), expressions.literal(0L, ColumnType.INTEGER)), site)
                .get(0);
        if (!Expressions.typeOf(distance).equals(ColumnType.INTEGER)) {
            throw TypingException.mismatch("needs an integer as the distance of " + name, "");
        }
        List<RexNode> arguments = new ArrayList<>(valueAndDefault(operands));
        ColumnType type = Expressions.widest(arguments);
        arguments.add(distance);
        RexNode found = add(
                Kind.valueOf(name),
                arguments,
                0,
                ignoreNulls ? Option.IGNORE_NULLS : Option.NONE,
                WindowCall.Frame.WHOLE,
                type);
        return expressions.caseWhen(expressions.isNotNull(distance), found, expressions.literal(null, type));
    }

    private List<RexNode> valueAndDefault(List<RexNode> operands) {
        return expressions.unify(
                List.of(operands.get(0), operands.size() > 2 ? operands.get(2) : expressions.untypedNull()), site);
    }

    /** FIRST_VALUE or LAST_VALUE, of the first or last piece of the frame that has a row to give. */
    private RexNode outermost(Kind kind, RexNode value, Option option) {
        List<WindowCall.Frame> pieces = kind == Kind.FIRST_VALUE ? Lists.reverse(pieces()) : pieces();
        RexNode result = null;
        for (WindowCall.Frame piece : pieces) {
            RexNode found = add(kind, List.of(value), 0, option, piece, Expressions.typeOf(value));
            result = result == null
                    ? found
                    : expressions.caseWhen(
                            expressions.compare(
                                    SqlKind.GREATER_THAN,
                                    total(
                                            AggregateFunction.COUNT,
                                            false,
                                            option == Option.IGNORE_NULLS ? value : null,
                                            piece),
                                    expressions.literal(0L, ColumnType.INTEGER)),
                            found,
                            result);
        }
        return requireNonNull(result);
    }

    /** What is left of the frame after EXCLUDE, in order. */
    private List<WindowCall.Frame> pieces() {
        WindowCall.Frame frame = frame();
        WindowCall.Bound current = new WindowCall.Offset(0);
        return switch (over.exclusion()) {
            case NONE -> List.of(frame);
            case CURRENT_ROW -> List.of(frame.upTo(new WindowCall.Offset(-1)), frame.from(new WindowCall.Offset(1)));
            case GROUP -> List.of(frame.upTo(new WindowCall.Groups(-1)), frame.from(new WindowCall.Groups(1)));
            case TIES ->
                List.of(
                        frame.upTo(new WindowCall.Groups(-1)),
                        frame.from(current).upTo(current),
                        frame.from(new WindowCall.Groups(1)));
        };
    }

    /** A function that {@link #needsWindow}. */
    public RexNode function(String name, boolean ignoreNulls, List<RexNode> operands) {
        Kind kind = Kind.valueOf(name);
        Option option = ignoreNulls ? Option.IGNORE_NULLS : Option.NONE;
        WindowCall.Frame frame = frame();
        switch (kind) {
            case LAG, LEAD -> {
                TypingException.checkCount(name, operands, 1, 3);
                long distance = operands.size() > 1 ? wholeNumber(operands.get(1), 0, "the distance of " + name) : 1;
                List<RexNode> values = valueAndDefault(operands);
                return add(kind, values, distance, option, WindowCall.Frame.WHOLE, Expressions.widest(values));
            }
            case FIRST_VALUE, LAST_VALUE -> {
                TypingException.checkCount(name, operands, 1, 1);
                return outermost(kind, typed(operands.get(0)), option);
            }
            case NTH_VALUE -> {
                TypingException.checkCount(name, operands, 2, 2);
                if (over.exclusion() != Over.Exclusion.NONE) {
                    throw TypingException.invalid("uses NTH_VALUE with EXCLUDE, which is not supported", "");
                }
                long place = wholeNumber(operands.get(1), 1, "the place of " + name);
                RexNode value = typed(operands.get(0));
                return add(kind, List.of(value), place, option, frame, Expressions.typeOf(value));
            }
            default -> {
                int expected = kind == Kind.NTILE ? 1 : 0;
                TypingException.checkCount(name, operands, expected, expected);
                if (ignoreNulls) {
                    throw TypingException.invalid("uses IGNORE NULLS on " + name + ", which fetches no value", "");
                }
                long buckets = kind == Kind.NTILE ? wholeNumber(operands.get(0), 1, "the buckets of " + name) : 0;
                boolean fraction = kind == Kind.PERCENT_RANK || kind == Kind.CUME_DIST;
                return add(
                        kind,
                        List.of(),
                        buckets,
                        option,
                        WindowCall.Frame.WHOLE,
                        fraction ? ColumnType.DOUBLE : ColumnType.INTEGER);
            }
        }
    }

    private RexNode add(
            Kind kind, List<RexNode> arguments, long count, Option option, WindowCall.Frame frame, ColumnType type) {
        // The order cannot matter to a total of the whole partition, and without one there is no sort.
        boolean unordered = kind.aggregate().isPresent() && frame.equals(WindowCall.Frame.WHOLE);
        return columns.add(
                unordered ? new Windowing.Window(window.partition(), List.of()) : window,
                new WindowCall(
                        kind,
                        arguments.stream().map(this::input).toList(),
                        count,
                        option,
                        frame,
                        new Column(kind.name(), type),
                        site));
    }

    private WindowCall.Frame frame() {
        if (over.start().equals(Over.Edge.LAST)
                || over.end().equals(Over.Edge.FIRST)
                || over.start().direction() > over.end().direction()) {
            throw TypingException.invalid("has a frame that ends before it starts", "");
        }
        return new WindowCall.Frame(bound(over.start()), bound(over.end()));
    }

    private WindowCall.Bound bound(Over.Edge edge) {
        RexNode amount = edge.amount();
        if (amount == null) {
            if (edge.direction() == 0 && over.unit() == Over.Unit.ROWS) {
                return new WindowCall.Offset(0);
            }
            return edge.direction() == 0 && !over.order().isEmpty()
                    ? new WindowCall.Peer()
                    : new WindowCall.Unbounded();
        } else if (over.unit() != Over.Unit.RANGE) {
            if (!edge.unit().isEmpty()) {
                throw TypingException.invalid("counts " + over.unit() + " by an interval", "write RANGE");
            }
            long count = edge.direction() * wholeNumber(amount, 0, "a frame's number of rows");
            return over.unit() == Over.Unit.ROWS ? new WindowCall.Offset(count) : new WindowCall.Groups(count);
        }
        return reach(edge, amount);
    }

    private WindowCall.Bound reach(Over.Edge edge, RexNode amount) {
        if (over.order().size() != 1) {
            throw TypingException.invalid("has a RANGE with a distance, which needs exactly one ORDER BY value", "");
        }
        if (!(Literals.constant(amount) instanceof Number distance) || !(distance.doubleValue() >= 0)) {
            throw TypingException.invalid("needs a constant that is not negative as the distance of a RANGE", "");
        }
        Over.Key key = over.order().get(0);
        if (Expressions.typeOf(key.value()).isNumeric() != edge.unit().isEmpty()
                || Expressions.typeOf(key.value()).equals(ColumnType.TIME)) {
            throw TypingException.mismatch(
                    "cannot measure this RANGE on " + Expressions.typeOf(key.value()),
                    "a number takes a number, and a date or timestamp takes an interval, as in INTERVAL '7' DAY");
        }
        RexNode signed = (edge.direction() < 0) == key.descending()
                ? amount
                : calls.call("-", List.of(expressions.literal(0L, ColumnType.INTEGER), amount), site);
        RexNode limit = edge.unit().isEmpty()
                ? calls.call("+", List.of(key.value(), signed), site)
                : calls.call(
                        "TIMESTAMPADD",
                        List.of(
                                expressions.literal(edge.unit(), ColumnType.STRING),
                                expressions.cast(signed, ColumnType.INTEGER, site),
                                key.value()),
                        site);
        List<RexNode> alike = expressions.unify(List.of(key.value(), limit), site);
        return new WindowCall.Reach(input(alike.get(0)), input(alike.get(1)));
    }

    private static long wholeNumber(RexNode operand, long least, String role) {
        if (!(Literals.constant(operand) instanceof Long number) || number < least) {
            throw TypingException.invalid("needs a constant whole number, at least " + least + ", as " + role, "");
        }
        return number;
    }

    private RexNode typed(RexNode value) {
        return expressions.unify(List.of(value), site).get(0);
    }

    private int input(RexNode value) {
        return columns.input(typed(value));
    }
}
