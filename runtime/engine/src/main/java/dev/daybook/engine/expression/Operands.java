package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operands of a call on some rows. A literal is spread over the rows only if it is asked for. */
final class Operands {
    private final List<Node> nodes;
    private final int[] variableOf;
    private final List<FlatVector> variables;
    private final int size;
    private final boolean @Nullable [] nulls;

    /** Each node that is not a literal has its place among the variables in {@code variableOf}. */
    Operands(List<Node> nodes, int[] variableOf, List<FlatVector> variables, int size) {
        this.nodes = nodes;
        this.variableOf = variableOf;
        this.variables = variables;
        this.size = size;
        boolean[] union = null;
        for (FlatVector variable : variables) {
            union = Masks.union(union, Masks.ifAny(variable.nulls()));
        }
        this.nulls = union;
    }

    int size() {
        return size;
    }

    /** The rows where some operand that is not a literal is NULL; null when there is none. */
    boolean @Nullable [] nulls() {
        return nulls;
    }

    boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    Vector vector(int operand) {
        return nodes.get(operand) instanceof Node.Literal literal
                ? new ConstantVector(literal.value(), size)
                : variables.get(variableOf[operand]);
    }

    FlatVector flat(int operand) {
        return Vectors.flatten(vector(operand));
    }

    /** The values as they are stored, which under a NULL may be anything. */
    long[] storedLongs(int operand) {
        return ((LongVector) flat(operand)).values();
    }

    /** The values, with zero wherever any operand is NULL, so that such a row cannot overflow. */
    long[] longs(int operand) {
        long[] values = storedLongs(operand);
        return nulls == null ? values : zeroed(values, nulls);
    }

    /** The values times a power of ten, or null if one does not fit. */
    long @Nullable [] shifted(int operand, int digits) {
        if (nodes.get(operand) instanceof Node.Literal literal) {
            long[] value = Longs.shift(((LongVector) literal.value()).values(), digits);
            return value == null ? null : Longs.filled(size, value[0]);
        }
        return Longs.shift(longs(operand), digits);
    }

    double[] doubles(int operand) {
        return ((DoubleVector) flat(operand)).values();
    }

    BytesVector bytes(int operand) {
        return (BytesVector) flat(operand);
    }

    /** The result of a strict function, or null if there are no values. */
    @Nullable
    LongVector result(long @Nullable [] values) {
        return values == null ? null : new LongVector(values, nulls);
    }

    BooleanVector result(boolean[] values) {
        return Masks.toVector(values, nulls);
    }

    private static long[] zeroed(long[] values, boolean[] nulls) {
        long[] zeroed = new long[values.length];
        for (int row = 0; row < zeroed.length; row++) {
            zeroed[row] = values[row] & ((nulls[row] ? 1 : 0) - 1);
        }
        return zeroed;
    }
}
