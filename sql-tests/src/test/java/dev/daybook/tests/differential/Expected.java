package dev.daybook.tests.differential;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the reference demands of a run.
 *
 * @param outputs the rows of each output that it got to, by operation
 * @param possible the failures that computing every value would meet, of which the run may report any one
 * @param last the operation at which the reference ended
 */
record Expected(
        Map<Integer, List<List<@Nullable Object>>> outputs, Set<Failure.Cause> possible, Ending ending, int last) {
    enum Ending {
        /** Nothing that was needed failed. */
        COMPLETE,
        /** A lookup's check failed, or an output needed a value that did. */
        MUST_FAIL,
        /** A failure left open which rows there are. A run that needs none of them may go on. */
        UNDECIDED
    }

    /** A value that the run makes up. It is the same wherever this object stands, and differs from all others. */
    static final class Generated {}

    boolean allows(Failure.Cause cause) {
        return possible.contains(cause) || (ending == Ending.UNDECIDED && cause.operation() >= last);
    }
}
