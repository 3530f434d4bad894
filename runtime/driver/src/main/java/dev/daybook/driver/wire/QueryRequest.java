package dev.daybook.driver.wire;

import dev.daybook.driver.column.Parameter;
import java.util.List;

/**
 * A query to execute.
 *
 * @param maxRows zero for no limit
 * @param timeoutSeconds how long the reader may be kept waiting in all; zero for no limit
 */
public record QueryRequest(String schema, String sql, List<Parameter> parameters, long maxRows, int timeoutSeconds) {}
