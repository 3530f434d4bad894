package dev.daybook.jdbc.meta;

import dev.daybook.driver.client.UncheckedSqlException;
import dev.daybook.driver.column.SqlStates;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.sql.SQLException;

/** Gives each fault its SQLSTATE. */
public final class SqlFaults {
    private SqlFaults() {}

    /** Keeps the cause, which only a caller in this process gets to see. */
    public static SQLException of(Throwable thrown) {
        if (thrown instanceof UncheckedSqlException unchecked) {
            return unchecked.checked();
        }
        DaybookException fault = thrown instanceof DaybookException known ? known : unexpected(thrown);
        SQLException exception = SqlStates.exception(state(fault.code()), String.valueOf(fault.getMessage()));
        exception.initCause(thrown);
        return exception;
    }

    private static DaybookException unexpected(Throwable thrown) {
        Fault fault = thrown instanceof OutOfMemoryError
                ? Fault.of(ErrorCode.OUT_OF_MEMORY, "the query needs more memory than there is")
                : Fault.of(ErrorCode.INTERNAL, "a fault in Daybook stopped the request")
                        .withHint("A server prints the details on its standard error.");
        return fault.toException();
    }

    private static String state(ErrorCode code) {
        return switch (code) {
            case DATASET_NOT_FOUND -> SqlStates.NO_TABLE;
            case COLUMN_NOT_FOUND -> SqlStates.NO_COLUMN;
            case READ_ONLY -> SqlStates.READ_ONLY;
            case LIMIT_EXCEEDED -> SqlStates.LIMIT;
            case BAD_DATA -> SqlStates.BAD_DATA;
            case OVERFLOW -> SqlStates.OUT_OF_RANGE;
            case DIVISION_BY_ZERO -> SqlStates.DIVISION_BY_ZERO;
            case OUT_OF_MEMORY -> SqlStates.OUT_OF_MEMORY;
            case CANCELLED -> SqlStates.CANCELLED;
            case TIMEOUT -> SqlStates.TIMEOUT;
            case AUTHENTICATION_FAILED -> SqlStates.BAD_PASSWORD;
            case CONNECTION_FAILED -> SqlStates.NO_CONNECTION;
            default -> code.isValidation() ? SqlStates.BAD_SQL : SqlStates.GENERAL;
        };
    }
}
