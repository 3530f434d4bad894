package dev.daybook.planner.function;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.daybook.planner.type.ColumnType.DOUBLE;
import static dev.daybook.planner.type.ColumnType.INTEGER;

import com.google.common.math.LongMath;
import dev.daybook.planner.function.LibraryFunction.Risk;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.calcite.runtime.SqlFunctions;

/** The functions that have no exact result, and those on bits. {@link StrictMath} gives the same digits on any machine. */
final class MathLibrary {
    private MathLibrary() {}

    static List<LibraryFunction> functions() {
        return List.of(
                LibraryFunction.of("PI", DOUBLE, Risk.NONE, in -> Math.PI),
                real("SQRT", StrictMath::sqrt),
                real("CBRT", StrictMath::cbrt),
                real("EXP", StrictMath::exp),
                real("LN", x -> StrictMath.log(positive(x))),
                real("LOG10", MathLibrary::log10),
                // Calcite divides natural logarithms, which puts LOG(1000) just under 3.
                real(
                                "LOG",
                                in -> in.size() == 1 ? log10(in.real(0)) : log10(in.real(1)) / log10(in.real(0)),
                                DOUBLE,
                                DOUBLE)
                        .lastOptional(),
                real("POWER", in -> StrictMath.pow(in.real(0), in.real(1)), DOUBLE, DOUBLE),
                real("ATAN2", in -> StrictMath.atan2(in.real(0), in.real(1)), DOUBLE, DOUBLE),
                real("DEGREES", SqlFunctions::degrees),
                real("RADIANS", SqlFunctions::radians),
                real("SIN", SqlFunctions::sin),
                real("COS", SqlFunctions::cos),
                real("TAN", SqlFunctions::tan),
                real("COT", SqlFunctions::cot),
                real("SEC", SqlFunctions::sec),
                real("CSC", SqlFunctions::csc),
                real("ASIN", SqlFunctions::asin),
                real("ACOS", SqlFunctions::acos),
                real("ATAN", SqlFunctions::atan),
                real("SIND", SqlFunctions::sind),
                real("COSD", SqlFunctions::cosd),
                real("TAND", SqlFunctions::tand),
                real("ASIND", SqlFunctions::asind),
                real("ACOSD", SqlFunctions::acosd),
                real("ATAND", SqlFunctions::atand),
                real("SINH", SqlFunctions::sinh),
                real("COSH", SqlFunctions::cosh),
                real("TANH", SqlFunctions::tanh),
                real("COTH", SqlFunctions::coth),
                real("SECH", SqlFunctions::sech),
                real("CSCH", SqlFunctions::csch),
                real("ASINH", SqlFunctions::asinh),
                real("ACOSH", SqlFunctions::acosh),
                real("ATANH", SqlFunctions::atanh),
                bitwise("BITAND", Risk.NONE, (a, b) -> a & b),
                bitwise("BITOR", Risk.NONE, (a, b) -> a | b),
                bitwise("BITXOR", Risk.NONE, (a, b) -> a ^ b),
                bitwise(
                        "LEFTSHIFT",
                        Risk.SOME_VALUES,
                        (a, b) -> Math.multiplyExact(a, LongMath.checkedPow(2, Math.toIntExact(b)))),
                LibraryFunction.of("BITNOT", INTEGER, Risk.NONE, in -> ~in.integer(0), INTEGER),
                LibraryFunction.of("BITCOUNT", INTEGER, Risk.NONE, in -> (long) Long.bitCount(in.integer(0)), INTEGER));
    }

    private static LibraryFunction real(String name, DoubleUnaryOperator function) {
        return real(name, in -> function.applyAsDouble(in.real(0)), DOUBLE);
    }

    private static LibraryFunction real(String name, ToDoubleFunction<Arguments> function, ColumnType... parameters) {
        return LibraryFunction.of(
                name, DOUBLE, Risk.SOME_VALUES, in -> checked(function.applyAsDouble(in), in), parameters);
    }

    private static LibraryFunction bitwise(String name, Risk risk, LongBinaryOperator function) {
        return LibraryFunction.of(
                name, INTEGER, risk, in -> function.applyAsLong(in.integer(0), in.integer(1)), INTEGER, INTEGER);
    }

    /** Finite arguments never give NaN or an infinity. */
    private static double checked(double result, Arguments in) {
        if (Double.isFinite(result)
                || !IntStream.range(0, in.size()).mapToDouble(in::real).allMatch(Double::isFinite)) {
            return result;
        }
        checkArgument(!Double.isNaN(result), "the result is not a real number");
        throw new ArithmeticException();
    }

    private static double log10(double value) {
        return StrictMath.log10(positive(value));
    }

    private static double positive(double value) {
        checkArgument(value > 0 || Double.isNaN(value), "only a positive number has a logarithm");
        return value;
    }
}
