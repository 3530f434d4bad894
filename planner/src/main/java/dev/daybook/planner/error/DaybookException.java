package dev.daybook.planner.error;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One or more faults. The message is what the command line prints. */
public class DaybookException extends RuntimeException {
    private final List<Fault> faults;

    public DaybookException(List<Fault> faults) {
        this(faults, null);
    }

    public DaybookException(List<Fault> faults, @Nullable Throwable cause) {
        super(faults.stream().map(Fault::toString).collect(joining("\n")), cause);
        checkArgument(!faults.isEmpty(), "no faults");
        this.faults = List.copyOf(faults);
    }

    /** Never empty. */
    public List<Fault> faults() {
        return faults;
    }

    /** The first fault's code. */
    public ErrorCode code() {
        return faults.get(0).code();
    }
}
