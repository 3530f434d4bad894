package dev.daybook.benchmark;

import static com.google.common.base.Preconditions.checkState;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Every row of a query, as a JDBC driver gave it. */
record Answer(String query, List<List<@Nullable Object>> rows) {
    private static final double FLOATING_ERROR = 1e-10;

    static Answer fetch(Connection connection, String query) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>(width);
                for (int column = 1; column <= width; column++) {
                    row.add(result.getObject(column));
                }
                rows.add(row);
            }
        }
        return new Answer(query, rows);
    }

    /** The rows must be the same and in the same order; numbers exactly, except where DuckDB's are floating. */
    void checkAgainst(Answer duckDb) {
        checkState(rows.size() == duckDb.rows.size(), "%s rows against %s: %s", rows.size(), duckDb.rows.size(), query);
        for (int row = 0; row < rows.size(); row++) {
            List<@Nullable Object> ours = rows.get(row);
            List<@Nullable Object> theirs = duckDb.rows.get(row);
            checkState(
                    ours.size() == theirs.size()
                            && IntStream.range(0, ours.size()).allMatch(i -> agree(ours.get(i), theirs.get(i))),
                    "%s against %s: %s",
                    ours,
                    theirs,
                    query);
        }
    }

    private static boolean agree(@Nullable Object ours, @Nullable Object theirs) {
        if (ours instanceof Number number && theirs instanceof Double floating) {
            return Math.abs(number.doubleValue() - floating) <= Math.abs(floating) * FLOATING_ERROR;
        } else if (ours instanceof Number && theirs instanceof Number) {
            return new BigDecimal(ours.toString()).compareTo(new BigDecimal(theirs.toString())) == 0;
        }
        return Objects.equals(Objects.toString(ours, null), Objects.toString(theirs, null));
    }
}
