package dev.daybook;

import dev.daybook.planner.error.DaybookException;

/** A run that passed validation and then stopped. The outputs before the failure have been published. */
public final class RunFailedException extends DaybookException {
    private final RunResult result;

    public RunFailedException(DaybookException failure, RunResult result) {
        super(failure.faults(), failure.getCause());
        this.result = result;
    }

    public RunResult result() {
        return result;
    }
}
