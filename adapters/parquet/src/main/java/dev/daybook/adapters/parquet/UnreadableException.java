package dev.daybook.adapters.parquet;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Something in a file that cannot be read. The message completes a sentence that names the file. */
final class UnreadableException extends RuntimeException {
    private final ErrorCode code;

    UnreadableException(String reason) {
        this(ErrorCode.BAD_DATA, reason);
    }

    UnreadableException(ErrorCode code, String reason) {
        super(reason);
        this.code = code;
    }

    static void check(boolean condition, String reason) {
        if (!condition) {
            throw new UnreadableException(reason);
        }
    }

    /**
     * The fault for a failure to decode. Libraries report damage with exceptions of many kinds, {@link IOException}
     * among them, so failures of the system itself must travel as {@link UncheckedIOException}.
     *
     * @throws IOException if the system was at fault, and not the file
     */
    static DaybookException blame(String place, Exception failure) throws IOException {
        if (failure instanceof UncheckedIOException system) {
            throw requireNonNull(system.getCause());
        } else if (failure instanceof DaybookException known) {
            return known;
        }
        Fault fault = failure instanceof UnreadableException unreadable
                ? Fault.of(unreadable.code, place + ": " + failure.getMessage())
                : Fault.of(ErrorCode.BAD_DATA, place + ": the data is damaged");
        return new DaybookException(List.of(fault), failure);
    }
}
