package dev.daybook.engine.expression;

import com.google.common.math.IntMath;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every combination of the entries of a call's operands, when each is a dictionary or a constant. Dictionaries with the
 * same ids array move together, as one <em>axis</em>. The first axis changes slowest.
 */
final class Combinations {
    private final List<Outcome> inputs;
    private final List<Axis> axes = new ArrayList<>();
    private final List<@Nullable Object> key = new ArrayList<>();

    /** Dictionaries may differ in size and still share ids, which then are all below the smallest size. */
    private static final class Axis {
        final int[] ids;
        int size = Integer.MAX_VALUE;

        Axis(int[] ids) {
            this.ids = ids;
        }
    }

    private Combinations(List<Outcome> inputs, List<ColumnType> types) {
        this.inputs = inputs;
        for (int i = 0; i < inputs.size(); i++) {
            if (inputs.get(i).values() instanceof DictionaryVector dictionary) {
                Axis axis = axisOf(dictionary);
                axis.size = Math.min(axis.size, dictionary.entries().size());
                key.add(List.of(dictionary.entries(), axes.indexOf(axis)));
            } else {
                // By value, since each batch may bring the same constant in a new vector.
                key.add(Boxing.get(inputs.get(i).values(), types.get(i), 0));
            }
        }
    }

    /** Null if an operand is flat or has failed, or if several dictionaries have too many combinations. */
    static @Nullable Combinations of(List<Outcome> inputs, List<ColumnType> types) {
        for (Outcome input : inputs) {
            if (input.values() instanceof FlatVector || input.failed() != null) {
                return null;
            }
        }
        Combinations combinations = new Combinations(inputs, types);
        return combinations.axes.size() > 1 && combinations.count() > EntryCache.SMALL ? null : combinations;
    }

    /** Equal for batches that have the same combinations in the same order. */
    Object key() {
        return key;
    }

    int count() {
        return strideOf(-1);
    }

    /** Each operand, with a row for each combination. */
    List<Outcome> operands() {
        List<Outcome> operands = new ArrayList<>(inputs.size());
        for (Outcome input : inputs) {
            operands.add(Outcome.of(
                    input.values() instanceof DictionaryVector dictionary
                            ? spread(dictionary)
                            : new ConstantVector(((ConstantVector) input.values()).value(), count())));
        }
        return operands;
    }

    /** The outcome for the batch's rows, given the one for each combination. */
    Outcome toRows(Outcome perCombination, int size) {
        if (axes.isEmpty()) {
            return perCombination.repeated(size);
        }
        int[] ids = axes.get(0).ids;
        for (Axis axis : axes.subList(1, axes.size())) {
            ids = Gather.cells(ids, axis.size, axis.ids);
        }
        return perCombination.forIds(ids);
    }

    private Axis axisOf(DictionaryVector dictionary) {
        for (Axis axis : axes) {
            if (axis.ids == dictionary.ids()) {
                return axis;
            }
        }
        Axis axis = new Axis(dictionary.ids());
        axes.add(axis);
        return axis;
    }

    private FlatVector spread(DictionaryVector dictionary) {
        if (axes.size() == 1 && dictionary.entries().size() == count()) {
            return dictionary.entries();
        }
        Axis axis = axisOf(dictionary);
        int stride = strideOf(axes.indexOf(axis));
        int[] entries = new int[count()];
        Arrays.setAll(entries, combination -> combination / stride % axis.size);
        return dictionary.entries().take(entries);
    }

    /** The number of combinations of all axes after this one. */
    private int strideOf(int axis) {
        int stride = 1;
        for (int later = axis + 1; later < axes.size(); later++) {
            stride = IntMath.saturatedMultiply(stride, axes.get(later).size);
        }
        return stride;
    }
}
