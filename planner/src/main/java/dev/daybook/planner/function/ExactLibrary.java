package dev.daybook.planner.function;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.daybook.planner.function.Expressions.typeOf;
import static dev.daybook.planner.function.LibraryFunction.EXACT;
import static dev.daybook.planner.type.ColumnType.INTEGER;
import static dev.daybook.planner.type.ColumnType.STRING;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.function.LibraryFunction.Risk;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** The rarer functions on integers and decimals. */
final class ExactLibrary {
    private ExactLibrary() {}

    static List<LibraryFunction> functions() {
        return List.of(
                LibraryFunction.of("DIV", EXACT, Risk.SOME_VALUES, ExactLibrary::quotient, EXACT, EXACT)
                        .typedBy(ExactLibrary::quotientType),
                LibraryFunction.of("GCD", INTEGER, Risk.SOME_VALUES, in -> gcd(in).longValueExact(), INTEGER, INTEGER),
                LibraryFunction.of("LCM", INTEGER, Risk.SOME_VALUES, ExactLibrary::lcm, INTEGER, INTEGER),
                LibraryFunction.of(
                        "WIDTH_BUCKET", INTEGER, Risk.SOME_VALUES, ExactLibrary::bucket, EXACT, EXACT, EXACT, INTEGER),
                LibraryFunction.of(
                        "MIN_SCALE",
                        INTEGER,
                        Risk.NONE,
                        in -> (long)
                                Math.max(0, in.exact(0).stripTrailingZeros().scale()),
                        EXACT),
                LibraryFunction.of(
                                "TO_NUMBER",
                                EXACT,
                                Risk.SOME_VALUES,
                                in -> Conversions.fit(
                                        NumberPattern.of(in.text(1)).read(in.text(0)), in.result()),
                                STRING,
                                STRING)
                        .typedBy(operands -> pattern(operands).type()),
                LibraryFunction.of(
                                LibraryFunction.NUMBER_TO_CHAR,
                                STRING,
                                Risk.SOME_VALUES,
                                in -> NumberPattern.of(in.text(1)).write(in.exact(0)),
                                EXACT,
                                STRING)
                        .typedBy(operands -> {
                            pattern(operands);
                            return STRING;
                        }));
    }

    private static NumberPattern pattern(List<RexNode> operands) {
        if (Literals.constant(operands.get(1)) instanceof String text) {
            return NumberPattern.parse(text);
        }
        throw TypingException.invalid("needs a constant number pattern, such as '9,990.00'", "");
    }

    private static ColumnType quotientType(List<RexNode> operands) {
        ColumnType dividend = typeOf(operands.get(0));
        ColumnType divisor = typeOf(operands.get(1));
        return dividend.equals(INTEGER) && divisor.equals(INTEGER)
                ? INTEGER
                : ColumnType.decimal(
                        Math.max(1, Math.min(dividend.integerDigits() + divisor.scale(), ColumnType.MAX_PRECISION)), 0);
    }

    private static Object quotient(Arguments in) {
        if (in.exact(1).signum() == 0) {
            throw new ValueException(
                    ErrorCode.DIVISION_BY_ZERO, "divides " + in.exact(0).toPlainString() + " by zero");
        }
        return Conversions.fit(in.exact(0).divide(in.exact(1), 0, RoundingMode.DOWN), in.result());
    }

    private static BigInteger gcd(Arguments in) {
        return BigInteger.valueOf(in.integer(0)).gcd(BigInteger.valueOf(in.integer(1)));
    }

    private static long lcm(Arguments in) {
        BigInteger product = BigInteger.valueOf(in.integer(0)).multiply(BigInteger.valueOf(in.integer(1)));
        return product.signum() == 0 ? 0 : product.abs().divide(gcd(in)).longValueExact();
    }

    /** The bounds may come in either order; a bucket includes its end that is nearer to the first. */
    private static long bucket(Arguments in) {
        BigDecimal span = in.exact(2).subtract(in.exact(1));
        long count = in.integer(3);
        checkArgument(count > 0, "the number of buckets must be positive");
        checkArgument(span.signum() != 0, "the bounds must differ");
        BigDecimal buckets = BigDecimal.valueOf(count);
        BigDecimal passed = in.exact(0).subtract(in.exact(1)).multiply(buckets).divide(span, 0, RoundingMode.FLOOR);
        return passed.signum() < 0 ? 0 : Math.addExact(passed.min(buckets).longValueExact(), 1);
    }
}
