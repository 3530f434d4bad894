package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ValueException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function or a comparison. It works once for each combination of dictionary entries where that pays, with a kernel
 * where there is one and it succeeds, and otherwise on boxed values.
 */
final class Call extends Node {
    private final Signature signature;
    private final @Nullable Kernel kernel;
    private final List<Node> operands;

    /** The operands that are not literals. */
    private final List<Node> variables = new ArrayList<>();

    private final List<ColumnType> variableTypes = new ArrayList<>();
    private final int[] variableOf;
    private final EntryCache<Outcome> byEntry = new EntryCache<>();

    Call(Signature signature, List<Node> operands) {
        this(signature, operands.stream().anyMatch(Call::isAwkward) ? null : Kernels.find(signature), operands);
    }

    private Call(Signature signature, @Nullable Kernel kernel, List<Node> operands) {
        super(costOf(signature, kernel), operands);
        this.signature = signature;
        this.kernel = kernel;
        this.operands = operands;
        this.variableOf = new int[operands.size()];
        for (int i = 0; i < variableOf.length; i++) {
            if (!(operands.get(i) instanceof Literal)) {
                variableOf[i] = variables.size();
                variables.add(operands.get(i));
                variableTypes.add(signature.type(i));
            }
        }
    }

    @Override
    Outcome compute(Evaluation evaluation, int[] rows) {
        List<Outcome> inputs = new ArrayList<>(variables.size());
        for (Node variable : variables) {
            inputs.add(evaluation.evaluate(variable, rows));
        }
        Combinations combinations = Combinations.of(inputs, variableTypes);
        Outcome perEntry = combinations == null
                ? null
                : byEntry.get(
                        combinations.key(),
                        combinations.count(),
                        rows.length,
                        () -> computeRows(combinations.operands(), combinations.count()));
        return combinations == null || perEntry == null
                ? computeRows(inputs, rows.length)
                : combinations.toRows(perEntry, rows.length);
    }

    private Outcome computeRows(List<Outcome> inputs, int size) {
        List<FlatVector> flat = new ArrayList<>(inputs.size());
        boolean suitsKernel = true;
        for (Outcome input : inputs) {
            FlatVector vector = Vectors.flatten(input.values());
            flat.add(vector);
            suitsKernel &= input.failed() == null && !(vector instanceof WideVector);
        }
        FlatVector result =
                kernel != null && suitsKernel ? kernel.apply(new Operands(operands, variableOf, flat, size)) : null;
        return result == null ? computeBoxed(inputs, size) : Outcome.of(result);
    }

    private Outcome computeBoxed(List<Outcome> inputs, int size) {
        VectorBuilder results = new VectorBuilder(signature.result(), size);
        boolean[] failed = new boolean[size];
        for (int row = 0; row < size; row++) {
            List<@Nullable Object> arguments = new ArrayList<>(signature.literals());
            boolean hasNull = false;
            boolean hasFailure = false;
            for (int i = 0; i < variableOf.length; i++) {
                Outcome input = operands.get(i) instanceof Literal ? null : inputs.get(variableOf[i]);
                if (input != null && input.isFailed(row)) {
                    hasFailure = true;
                    continue;
                } else if (input != null) {
                    arguments.set(i, Boxing.get(input.values(), signature.type(i), row));
                }
                hasNull |= arguments.get(i) == null;
            }
            if (hasNull && signature.function().isStrict()) {
                results.addNull();
            } else if (hasFailure || !add(arguments, results)) {
                failed[row] = true;
                results.addNull();
            }
        }
        return new Outcome(results.build(), failed);
    }

    private boolean add(List<@Nullable Object> arguments, VectorBuilder results) {
        try {
            results.add(signature.apply(arguments));
            return true;
        } catch (ValueException e) {
            return false;
        }
    }

    private static boolean isAwkward(Node operand) {
        return operand instanceof Literal literal
                && (literal.value().isNull(0) || literal.value() instanceof WideVector);
    }

    private static Cost costOf(Signature signature, @Nullable Kernel kernel) {
        boolean divides = signature.function() == Builtin.DIVIDE
                || signature.function() == Builtin.MOD
                || signature.function() instanceof RoundedQuotient;
        if (kernel == null || divides) {
            return Cost.SLOW;
        } else if (signature.canFail() || signature.function() == Builtin.TRY_CAST) {
            return Cost.GUARDED;
        }
        return Vectors.hasBytes(signature.result())
                        || signature.types().stream().anyMatch(Vectors::hasBytes)
                ? Cost.TEXT
                : Cost.CHEAP;
    }
}
