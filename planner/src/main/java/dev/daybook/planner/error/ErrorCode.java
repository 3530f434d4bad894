package dev.daybook.planner.error;

/** The stable name of a kind of fault. */
public enum ErrorCode {
    INVALID_CALL(true),
    INVALID_DEFINITION(true),
    DATASET_NOT_FOUND(true),
    SOURCE_NOT_FOUND(true),
    COLUMN_NOT_FOUND(true),
    EXTRA_COLUMNS(true),
    TYPE_MISMATCH(true),
    INVALID_EXPRESSION(true),
    SELF_APPEND(true),
    INVALID_PERIOD(true),
    LIMIT_EXCEEDED(true),
    READ_ONLY(true),
    UNSUPPORTED(true),
    EMPTY_INPUT(false),
    BAD_DATA(false),
    OVERFLOW(false),
    DIVISION_BY_ZERO(false),
    LOOKUP_MISSED(false),
    LOOKUP_AMBIGUOUS(false),
    ASSERTION_FAILED(false),
    NOT_EXACT(false),
    SPARK_FAILED(false),
    READ_FAILED(false),
    SOURCE_CHANGED(false),
    WRITE_FAILED(false),
    RUN_CONFLICT(false),
    CATALOG_FAILED(false),
    CATALOG_TOO_NEW(false),
    OUT_OF_MEMORY(false),
    CANCELLED(false),
    TIMEOUT(false),
    AUTHENTICATION_FAILED(false),
    CONNECTION_FAILED(false),
    INTERNAL(false);

    private final boolean validation;

    ErrorCode(boolean validation) {
        this.validation = validation;
    }

    /** Whether the definitions or the call are at fault, rather than the data or the machine. */
    public boolean isValidation() {
        return validation;
    }
}
