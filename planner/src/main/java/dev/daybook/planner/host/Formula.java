package dev.daybook.planner.host;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Maps;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.FunctionOperator;
import dev.daybook.planner.function.LibraryFunction;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.RowEvaluator;
import dev.daybook.planner.function.ScalarFunction;
import dev.daybook.planner.standard.FormFunction;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.ColumnType;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * An expression as plain data. The code that Calcite generates can hold only constants, so it holds a formula's text.
 *
 * @param operator the name of a function or of a {@link SqlKind}, or else {@code $} for an argument or {@code '} for a literal
 * @param value an argument's position, or a literal's text unless it is NULL
 */
public record Formula(
        String operator,
        ColumnType type,
        @Nullable String value,
        @Nullable Site site,
        List<Formula> operands) {
    private static final String ARGUMENT = "$";
    private static final String LITERAL = "'";
    private static final int MAX_CACHED_CHARACTERS = 16 << 20;
    private static final Expressions EXPRESSIONS = new Expressions(CalciteTypes.newFactory());
    private static final ObjectMapper JSON = JsonMapper.builder(com.fasterxml.jackson.core.JsonFactory.builder()
                    .streamReadConstraints(com.fasterxml.jackson.core.StreamReadConstraints.builder()
                            .maxNestingDepth(Integer.MAX_VALUE)
                            .build())
                    .streamWriteConstraints(com.fasterxml.jackson.core.StreamWriteConstraints.builder()
                            .maxNestingDepth(Integer.MAX_VALUE)
                            .build())
                    .build())
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .enable(com.fasterxml.jackson.core.json.JsonWriteFeature.ESCAPE_NON_ASCII)
            .build();
    private static final Map<String, SqlOperator> STANDARD = Maps.uniqueIndex(
            List.<SqlOperator>of(
                    SqlStdOperatorTable.AND,
                    SqlStdOperatorTable.OR,
                    SqlStdOperatorTable.NOT,
                    SqlStdOperatorTable.IS_NULL,
                    SqlStdOperatorTable.IS_NOT_NULL,
                    SqlStdOperatorTable.IS_TRUE,
                    SqlStdOperatorTable.CASE,
                    SqlStdOperatorTable.COALESCE,
                    SqlStdOperatorTable.EQUALS,
                    SqlStdOperatorTable.NOT_EQUALS,
                    SqlStdOperatorTable.LESS_THAN,
                    SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
                    SqlStdOperatorTable.GREATER_THAN,
                    SqlStdOperatorTable.GREATER_THAN_OR_EQUAL),
            operator -> operator.getKind().name());
    private static final LoadingCache<String, Parsed> PARSED = CacheBuilder.newBuilder()
            .maximumWeight(MAX_CACHED_CHARACTERS)
            .<String, Parsed>weigher((text, parsed) -> text.length())
            .build(CacheLoader.from(Formula::parse));

    private record Parsed(RexNode expression, Map<Integer, ColumnType> arguments) {}

    /** Generated code calls this, with values as {@link Carriers} describes them. */
    public static @Nullable Object evaluate(String text, @Nullable Object[] arguments) {
        Parsed parsed = PARSED.getUnchecked(text);
        return Carriers.carry(RowEvaluator.evaluate(
                parsed.expression(),
                index -> Carriers.box(
                        arguments[index], requireNonNull(parsed.arguments().get(index)))));
    }

    /** The operator that a formula or an exported plan means by a name, which is in capitals. */
    public static SqlOperator operator(String name, @Nullable Site site) {
        SqlOperator standard = STANDARD.get(name);
        return standard != null
                ? standard
                : new FunctionOperator(
                        Stream.<ScalarFunction>concat(Stream.of(Builtin.values()), Stream.of(FormFunction.values()))
                                .filter(function -> function.name().equals(name))
                                .findAny()
                                .orElseGet(() -> LibraryFunction.named(name).orElseThrow()),
                        site);
    }

    /** Its arguments are the given columns. */
    static Formula of(RexNode node, ImmutableBitSet columns) {
        ColumnType type = Expressions.typeOf(node);
        if (node instanceof RexInputRef column) {
            return argument(columns.indexOf(column.getIndex()), type);
        }
        if (node instanceof RexLiteral literal) {
            Object value = Carriers.carry(Literals.value(literal));
            return new Formula(LITERAL, type, value == null ? null : value.toString(), null, List.of());
        }
        RexCall call = (RexCall) node;
        List<Formula> operands =
                call.getOperands().stream().map(operand -> of(operand, columns)).toList();
        return call.getOperator() instanceof FunctionOperator function
                ? new Formula(function.getName(), type, null, function.site(), operands)
                : new Formula(call.getKind().name(), type, null, null, operands);
    }

    static Formula argument(int position, ColumnType type) {
        return new Formula(ARGUMENT, type, String.valueOf(position), null, List.of());
    }

    /** Microseconds, from an argument that is one of Calcite's times or timestamps. */
    static Formula ofMilliseconds() {
        Formula thousand = new Formula(LITERAL, ColumnType.INTEGER, "1000", null, List.of());
        return new Formula(
                Builtin.MULTIPLY.name(),
                ColumnType.INTEGER,
                null,
                null,
                List.of(argument(0, ColumnType.INTEGER), thousand));
    }

    String text() {
        try {
            return JSON.writeValueAsString(this);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Parsed parse(String text) {
        try {
            Map<Integer, ColumnType> arguments = new HashMap<>();
            return new Parsed(JSON.readValue(text, Formula.class).expression(arguments), arguments);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private RexNode expression(Map<Integer, ColumnType> arguments) {
        if (operator.equals(ARGUMENT)) {
            int position = Integer.parseInt(value);
            arguments.put(position, type);
            return EXPRESSIONS.ref(position, type);
        }
        if (operator.equals(LITERAL)) {
            return EXPRESSIONS.literal(value == null ? null : literal(value), type);
        }
        RexBuilder builder = EXPRESSIONS.rexBuilder();
        return builder.makeCall(
                CalciteTypes.toCalcite(builder.getTypeFactory(), type),
                operator(operator, site),
                operands.stream().map(operand -> operand.expression(arguments)).toList());
    }

    private @Nullable Object literal(String text) {
        return switch (type.kind()) {
            case STRING -> text;
            case BOOLEAN -> Boolean.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case BINARY -> ByteString.of(text, 16);
            default -> Carriers.box(new BigDecimal(text), type);
        };
    }
}
