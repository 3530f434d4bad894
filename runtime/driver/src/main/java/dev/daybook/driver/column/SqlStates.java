package dev.daybook.driver.column;

import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;

/** The standard SQLSTATEs that Daybook reports, and the exception that stands for each. */
public final class SqlStates {
    public static final String BAD_PARAMETER = "07001";
    public static final String CANNOT_CONNECT = "08001";
    public static final String NO_CONNECTION = "08003";
    public static final String CONNECTION_LOST = "08006";
    public static final String BAD_DATA = "22000";
    public static final String OUT_OF_RANGE = "22003";
    public static final String DIVISION_BY_ZERO = "22012";
    public static final String BAD_CAST = "22018";
    public static final String NO_CURSOR = "24000";
    public static final String READ_ONLY = "25006";
    public static final String BAD_PASSWORD = "28000";
    public static final String BAD_SQL = "42000";
    public static final String NO_TABLE = "42S02";
    public static final String NO_COLUMN = "42S22";
    public static final String OUT_OF_MEMORY = "53200";
    public static final String LIMIT = "54000";
    public static final String CANCELLED = "57014";
    public static final String TIMEOUT = "HYT00";
    public static final String GENERAL = "HY000";

    private SqlStates() {}

    /** A fault that the driver finds itself, in the form of Daybook's own. */
    public static SQLException fault(String state, String code, String message) {
        return exception(state, "error[" + code + "]: " + message);
    }

    public static SQLException exception(String state, String message) {
        if (state.equals(TIMEOUT)) {
            return new SQLTimeoutException(message, state);
        } else if (state.startsWith("08")) {
            return new SQLNonTransientConnectionException(message, state);
        } else if (state.startsWith("22")) {
            return new SQLDataException(message, state);
        } else if (state.startsWith("28")) {
            return new SQLInvalidAuthorizationSpecException(message, state);
        }
        return state.startsWith("42") ? new SQLSyntaxErrorException(message, state) : new SQLException(message, state);
    }

    public static SQLException cancelled() {
        return fault(CANCELLED, "CANCELLED", "the query was cancelled");
    }

    public static SQLException readOnly() {
        return fault(READ_ONLY, "READ_ONLY", "Daybook's SQL is read-only: only a query can be executed");
    }
}
