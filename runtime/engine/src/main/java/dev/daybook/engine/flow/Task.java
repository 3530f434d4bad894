package dev.daybook.engine.flow;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Gather;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** A run of consecutive rows that one worker produces. */
public interface Task {
    /** Past this, a task's rows would make more than one row group of an output. */
    int MAX_ROWS = 1 << 20;

    /** Below this, sharing out the work costs more than it saves, and outputs get tiny row groups. */
    int MIN_ROWS = 1 << 16;

    void run(Worker worker, Operator.Receiver receiver);

    /** How many rows to give each task, so that the workers finish at about the same time. */
    static int rowsEach(long totalRows, int workers) {
        long turns = Math.max(2, LongMath.divide(totalRows, (long) MAX_ROWS * workers, RoundingMode.CEILING));
        return Ints.constrainToRange(Ints.saturatedCast(totalRows / (turns * workers) + 1), MIN_ROWS, MAX_ROWS);
    }

    /** Tasks that produce {@code count} rows from memory, given the way to fetch those at some positions. */
    static List<Task> covering(int count, int workers, Function<int[], Batch> fetch) {
        List<Task> tasks = new ArrayList<>();
        int step = rowsEach(count, workers);
        for (long start = 0; start < count; start += step) {
            int first = (int) start;
            int end = (int) Math.min(count, start + step);
            tasks.add((worker, receiver) -> {
                for (int row = first; row < end && worker.isWanted(); row += Batch.TARGET_SIZE) {
                    receiver.accept(fetch.apply(Gather.range(row, Math.min(end, row + Batch.TARGET_SIZE))));
                }
            });
        }
        return tasks;
    }

    /** Runs some consecutive pieces of a source. */
    interface Reading<T> {
        void run(List<T> pieces, Worker worker, Operator.Receiver receiver);
    }

    /** Tasks for a source's pieces. Small ones share a task, so that they do not make as many small row groups. */
    static <T> List<Task> grouping(List<T> pieces, ToLongFunction<T> rowsOf, int workers, Reading<T> reading) {
        int aim = rowsEach(pieces.stream().mapToLong(rowsOf).sum(), workers);
        List<Task> tasks = new ArrayList<>();
        int end = 0;
        while (end < pieces.size()) {
            int start = end;
            long rows = rowsOf.applyAsLong(pieces.get(end++));
            while (end < pieces.size() && bringsNearer(rows, rowsOf.applyAsLong(pieces.get(end)), aim)) {
                rows += rowsOf.applyAsLong(pieces.get(end++));
            }
            List<T> own = pieces.subList(start, end);
            tasks.add((worker, receiver) -> reading.run(own, worker, receiver));
        }
        return tasks;
    }

    /** Always stopping short of the aim would leave rows over for one more task, and the other workers idle. */
    private static boolean bringsNearer(long rows, long more, int aim) {
        return rows + more / 2 <= aim && rows + more <= MAX_ROWS;
    }
}
