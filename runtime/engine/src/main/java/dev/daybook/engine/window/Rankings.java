package dev.daybook.engine.window;

import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.plan.WindowCall;
import dev.daybook.planner.standard.FormFunction;
import dev.daybook.planner.type.ColumnType;

/** The functions of a row's place in its partition. */
final class Rankings implements WindowFunction {
    private final WindowCall call;
    private final boolean isFraction;
    private final long[] numbers;
    private final double[] fractions;

    Rankings(WindowCall call, int size) {
        this.call = call;
        isFraction = call.result().type().equals(ColumnType.DOUBLE);
        numbers = new long[isFraction ? 0 : size];
        fractions = new double[isFraction ? size : 0];
    }

    @Override
    public void compute(Partitions partitions) {
        int[] rows = partitions.rows();
        WindowCall.Kind kind = call.kind();
        partitions.forEach((start, end) -> {
            long distinct = 0;
            for (int i = start; i < end; i++) {
                int before = partitions.peerStart(i) - start;
                distinct += before == i - start ? 1 : 0;
                switch (kind) {
                    case ROW_NUMBER -> numbers[rows[i]] = i - start + 1L;
                    case RANK -> numbers[rows[i]] = before + 1L;
                    case DENSE_RANK -> numbers[rows[i]] = distinct;
                    case NTILE -> numbers[rows[i]] = FormFunction.bucket(i - start, end - start, call.count());
                    case PERCENT_RANK -> fractions[rows[i]] = (double) before / Math.max(1, end - start - 1);
                    default -> fractions[rows[i]] = (double) (partitions.peerEnd(i) - start) / (end - start);
                }
            }
        });
    }

    @Override
    public Vector result() {
        return isFraction ? new DoubleVector(fractions, null) : new LongVector(numbers, null);
    }
}
