package dev.daybook.engine.expression;

import static java.util.stream.Collectors.joining;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.DateUnit;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.ColumnType;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Well-typed expressions over {@link #COLUMNS}, which often share parts. */
final class RandomExpressions {
    private static final List<ColumnType> EXACT = List.of(
            ColumnType.INTEGER,
            ColumnType.decimal(18, 2),
            ColumnType.decimal(5, 2),
            ColumnType.decimal(12, 8),
            ColumnType.decimal(38, 0),
            ColumnType.decimal(38, 17),
            ColumnType.decimal(38, 24));
    private static final List<ColumnType> OTHERS = List.of(
            ColumnType.DOUBLE,
            ColumnType.STRING,
            ColumnType.BOOLEAN,
            ColumnType.DATE,
            ColumnType.TIMESTAMP,
            ColumnType.TIME,
            ColumnType.BINARY);
    static final List<ColumnType> COLUMNS =
            Stream.of(EXACT, OTHERS, EXACT, OTHERS).flatMap(List::stream).toList();

    private final Expressions expressions;
    private final Random random;
    private final RandomValues values;
    private final Map<ColumnType, RexNode> earlier = new HashMap<>();

    RandomExpressions(Expressions expressions, Random random) {
        this.expressions = expressions;
        this.random = random;
        this.values = new RandomValues(random);
    }

    RexNode any(int depth) {
        return like(anyType(), depth);
    }

    /** An expression of that type, except that any exact type may stand in for another. */
    RexNode like(ColumnType type, int depth) {
        if (earlier.containsKey(type) && random.nextInt(5) == 0) {
            return earlier.get(type);
        } else if (depth <= 0) {
            return random.nextInt(4) == 0 ? literal(type) : column(type);
        }
        RexNode node = random.nextInt(4) == 0 ? choice(type, depth) : call(type, depth);
        earlier.put(type, node);
        return node;
    }

    private RexNode call(ColumnType type, int depth) {
        return switch (type.kind()) {
            case INTEGER -> random.nextBoolean() ? measure(depth) : number(type, depth);
            case DECIMAL, DOUBLE -> number(type, depth);
            case BOOLEAN -> random.nextBoolean() ? logic(depth) : predicate(depth);
            case STRING -> text(depth);
            case DATE, TIMESTAMP -> moment(type, depth);
            default -> column(type);
        };
    }

    private RexNode choice(ColumnType type, int depth) {
        List<RexNode> branches = expressions.unify(several(() -> below(type, depth)), site());
        return switch (random.nextInt(8)) {
            case 0, 1 -> expressions.coalesce(branches);
            case 2 -> expressions.nullIf(branches.get(0), branches.get(1));
            case 3 -> expressions.apply(values.pick(List.of(Builtin.GREATEST, Builtin.LEAST)), site(), branches);
            default ->
                expressions.caseWhen(
                        branches.stream()
                                .skip(1)
                                .map(branch -> below(ColumnType.BOOLEAN, depth))
                                .toList(),
                        branches);
        };
    }

    private RexNode number(ColumnType type, int depth) {
        RexNode left = below(type, depth);
        RexNode right = below(values.pick(EXACT.subList(0, random.nextBoolean() ? 4 : EXACT.size())), depth);
        return switch (random.nextInt(8)) {
            case 0 -> apply("NEGATE ABS SIGN FLOOR CEIL", left);
            case 1 -> apply("ROUND TRUNCATE", left, count());
            case 2 -> cast(random.nextInt(6) == 0 ? below(ColumnType.STRING, depth) : right, type);
            case 3 -> apply("ROUND", apply("DIVIDE", left, right), count());
            case 4 -> cast(apply("DIVIDE MULTIPLY", left, right), type);
            default -> apply("ADD SUBTRACT MULTIPLY DIVIDE MOD", left, right);
        };
    }

    private RexNode measure(int depth) {
        ColumnType dated = values.pick(List.of(ColumnType.DATE, ColumnType.TIMESTAMP));
        return switch (random.nextInt(5)) {
            case 0 -> apply("LENGTH", below(ColumnType.STRING, depth));
            case 1 -> apply("YEAR QUARTER MONTH DAY", below(dated, depth));
            case 2 -> apply("EXTRACT", unit(DateUnit.MICROSECOND, DateUnit.EPOCH), below(dated, depth));
            case 3 -> apply("DATE_DIFF", unit(DateUnit.HOUR, DateUnit.MONTH), below(dated, depth), below(dated, depth));
            default -> apply("POSITION", literal(ColumnType.STRING), below(ColumnType.STRING, depth));
        };
    }

    private RexNode logic(int depth) {
        return switch (random.nextInt(8)) {
            case 0, 1 -> expressions.and(several(() -> below(ColumnType.BOOLEAN, depth)));
            case 2, 3 -> expressions.or(several(() -> below(ColumnType.BOOLEAN, depth)));
            case 4 -> expressions.not(below(ColumnType.BOOLEAN, depth));
            case 5 -> expressions.isTrue(below(ColumnType.BOOLEAN, depth));
            case 6 -> expressions.isNull(below(anyType(), depth));
            default -> expressions.isNotNull(below(anyType(), depth));
        };
    }

    private RexNode predicate(int depth) {
        ColumnType type = anyType();
        RexNode value = below(type, depth);
        Supplier<RexNode> other = () -> {
            ColumnType comparable = type.isExact() ? values.pick(EXACT) : type;
            return random.nextBoolean() ? literal(comparable) : below(comparable, depth);
        };
        return switch (random.nextInt(9)) {
            case 0 ->
                expressions.in(
                        value,
                        Stream.generate(() -> literal(type))
                                .limit(random.nextBoolean() ? 3 : 20)
                                .toList());
            case 1 -> expressions.between(value, other.get(), other.get());
            case 2 ->
                expressions.call(
                        Builtin.BETWEEN, ColumnType.BOOLEAN, null, List.of(value, literal(type), literal(type)));
            case 3 -> expressions.isNotDistinct(value, other.get());
            case 4, 5 ->
                apply(
                        "LIKE LIKE LIKE ILIKE CONTAINS STARTS_WITH ENDS_WITH",
                        below(ColumnType.STRING, depth),
                        random.nextInt(8) == 0 ? column(ColumnType.STRING) : pattern());
            default -> {
                SqlKind kind = values.pick(List.of(
                        SqlKind.EQUALS,
                        SqlKind.NOT_EQUALS,
                        SqlKind.LESS_THAN,
                        SqlKind.LESS_THAN_OR_EQUAL,
                        SqlKind.GREATER_THAN,
                        SqlKind.GREATER_THAN_OR_EQUAL));
                yield random.nextBoolean()
                        ? expressions.compare(kind, value, other.get())
                        : expressions.compare(kind, other.get(), value);
            }
        };
    }

    private RexNode text(int depth) {
        RexNode text = below(ColumnType.STRING, depth);
        return switch (random.nextInt(8)) {
            case 0 -> apply("UPPER LOWER TRIM", text);
            case 1 -> apply("SUBSTRING LEFT RIGHT", text, count());
            case 2 -> apply("SUBSTRING", text, count(), count());
            case 3 -> apply("TRIM LTRIM RTRIM", text, literal(ColumnType.STRING));
            case 4 -> apply("REPLACE", text, literal(ColumnType.STRING), below(ColumnType.STRING, depth));
            case 5 -> apply("ROW_ID", literal(ColumnType.INTEGER), count(), column(ColumnType.INTEGER));
            case 6 -> apply("CONCAT", text, column(ColumnType.INTEGER));
            default -> apply("CONCAT", text, literal(ColumnType.STRING), below(ColumnType.STRING, depth));
        };
    }

    private RexNode moment(ColumnType type, int depth) {
        DateUnit finest = type.equals(ColumnType.DATE) ? DateUnit.DAY : DateUnit.SECOND;
        return switch (random.nextInt(4)) {
            case 0 -> apply("DATE_ADD", unit(finest, DateUnit.YEAR), count(), below(type, depth));
            case 1 -> apply("DATE_TRUNC", unit(finest, DateUnit.YEAR), below(type, depth));
            case 2 -> cast(apply("LAST_DAY", below(type, depth)), type);
            default -> cast(below(ColumnType.TIMESTAMP, depth), type);
        };
    }

    private RexNode cast(RexNode operand, ColumnType to) {
        return switch (random.nextInt(4)) {
            case 0 -> expressions.convert(operand, to, site());
            case 1 -> expressions.writtenCast(operand, to, null);
            default -> expressions.cast(operand, to, site());
        };
    }

    private RexNode apply(String functions, RexNode... operands) {
        Builtin function = Builtin.valueOf(values.pick(List.of(functions.split(" "))));
        return expressions.apply(function, site(), List.of(operands));
    }

    private RexNode below(ColumnType type, int depth) {
        return like(type, depth - 1 - random.nextInt(2));
    }

    private List<RexNode> several(Supplier<RexNode> source) {
        return Stream.generate(source).limit(2L + random.nextInt(3)).toList();
    }

    private ColumnType anyType() {
        return random.nextInt(3) == 0
                ? values.pick(List.of(ColumnType.STRING, ColumnType.BOOLEAN, ColumnType.INTEGER))
                : values.pick(COLUMNS);
    }

    private RexNode column(ColumnType type) {
        return expressions.ref(random.nextBoolean() ? COLUMNS.indexOf(type) : COLUMNS.lastIndexOf(type), type);
    }

    private RexNode literal(ColumnType type) {
        return expressions.literal(random.nextInt(20) == 0 ? null : values.of(type, random.nextInt(3) > 0), type);
    }

    private RexNode count() {
        return random.nextInt(10) == 0
                ? column(ColumnType.INTEGER)
                : expressions.literal(random.nextInt(9) - 2L, ColumnType.INTEGER);
    }

    private RexNode pattern() {
        List<String> pieces = List.of("%", "%", "%", "a", "b", "_", "é", "reclass ", "az@[`{");
        String pattern = Stream.generate(() -> values.pick(pieces))
                .limit(random.nextInt(5))
                .collect(joining());
        return expressions.literal(pattern, ColumnType.STRING);
    }

    private RexNode unit(DateUnit from, DateUnit to) {
        return expressions.literal(
                values.pick(List.copyOf(EnumSet.range(from, to))).name(), ColumnType.STRING);
    }

    private Site site() {
        return Fixtures.site(1 + random.nextInt(3));
    }
}
