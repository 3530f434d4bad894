package dev.daybook.planner.type;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.error.ErrorCode;

/**
 * A value that cannot be computed or converted. The message is a predicate, such as {@code divides 1.00 by zero}: whoever
 * knows the operation supplies the subject. It has no stack trace, because a guard may still discard it.
 */
public final class ValueException extends RuntimeException {
    private final ErrorCode code;

    public ValueException(ErrorCode code, String predicate) {
        super(predicate, null, false, false);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
