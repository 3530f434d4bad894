package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.planner.function.Builtin;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Arithmetic on doubles. Each operation has a loop of its own, so that the compiler can vectorize it. */
final class DoubleKernels {
    private DoubleKernels() {}

    static @Nullable Kernel find(Builtin function) {
        return switch (function) {
            case ADD -> pairwise(DoubleKernels::add);
            case SUBTRACT -> pairwise((left, right) -> add(left, negate(right)));
            case MULTIPLY -> pairwise(DoubleKernels::multiply);
            case DIVIDE -> DoubleKernels::divide;
            case NEGATE -> operands -> new DoubleVector(negate(operands.doubles(0)), operands.nulls());
            case ABS -> operands -> new DoubleVector(abs(operands.doubles(0)), operands.nulls());
            default -> null;
        };
    }

    private static Kernel pairwise(BinaryOperator<double[]> operation) {
        return operands ->
                new DoubleVector(operation.apply(operands.doubles(0), operands.doubles(1)), operands.nulls());
    }

    private static double[] add(double[] left, double[] right) {
        double[] sums = new double[left.length];
        for (int row = 0; row < sums.length; row++) {
            sums[row] = left[row] + right[row];
        }
        return sums;
    }

    private static double[] multiply(double[] left, double[] right) {
        double[] products = new double[left.length];
        for (int row = 0; row < products.length; row++) {
            products[row] = left[row] * right[row];
        }
        return products;
    }

    private static @Nullable DoubleVector divide(Operands operands) {
        double[] dividends = operands.doubles(0);
        double[] divisors = operands.doubles(1);
        double[] quotients = new double[dividends.length];
        for (int row = 0; row < quotients.length; row++) {
            if (divisors[row] == 0 && !operands.isNull(row)) {
                return null;
            }
            quotients[row] = dividends[row] / divisors[row];
        }
        return new DoubleVector(quotients, operands.nulls());
    }

    private static double[] negate(double[] values) {
        double[] negated = new double[values.length];
        for (int row = 0; row < negated.length; row++) {
            negated[row] = -values[row];
        }
        return negated;
    }

    private static double[] abs(double[] values) {
        double[] magnitudes = new double[values.length];
        for (int row = 0; row < magnitudes.length; row++) {
            magnitudes[row] = Math.abs(values[row]);
        }
        return magnitudes;
    }
}
