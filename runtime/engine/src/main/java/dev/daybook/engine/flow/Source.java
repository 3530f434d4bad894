package dev.daybook.engine.flow;

import java.util.List;

/** Where a stage's rows come from: a scan, or an operator that had to see all of its input first. */
public interface Source {
    /** The tasks in row order. Called once, when all earlier stages have finished. */
    List<Task> tasks(int workers);

    /** The total that the tasks will pass to {@link Worker#advance}. */
    default long work() {
        return 0;
    }
}
