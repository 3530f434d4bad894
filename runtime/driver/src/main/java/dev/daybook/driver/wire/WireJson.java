package dev.daybook.driver.wire;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.daybook.driver.column.SqlStates;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.Service.ErrorResponse;

/** Requests, signatures and errors as JSON, by Avatica's mapper. */
public final class WireJson {
    private WireJson() {}

    public static byte[] write(Object value) {
        try {
            return JsonService.MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T> T read(byte[] json, Class<T> type) throws IOException {
        return JsonService.MAPPER.readValue(json, type);
    }

    /** The message stands in for the stack trace too, which is all that Avatica's client keeps of a failed prepare. */
    public static ErrorResponse toError(SQLException fault) {
        int code = SqlStates.NO_CONNECTION.equals(fault.getSQLState())
                ? ErrorResponse.MISSING_CONNECTION_ERROR_CODE
                : ErrorResponse.UNKNOWN_ERROR_CODE;
        return new ErrorResponse(
                List.of(String.valueOf(fault.getMessage())),
                fault.getMessage(),
                code,
                fault.getSQLState(),
                AvaticaSeverity.ERROR,
                null);
    }

    public static SQLException readError(byte[] json) throws IOException {
        ErrorResponse error = read(json, ErrorResponse.class);
        return SqlStates.exception(error.sqlState, error.errorMessage);
    }
}
