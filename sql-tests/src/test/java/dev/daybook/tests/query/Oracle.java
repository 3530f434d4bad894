package dev.daybook.tests.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.daybook.tests.DuckDb;
import dev.daybook.tests.TestWorkspace;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.regex.Pattern;

/** Compares a query's rows with DuckDB's, where views of the same names read the same files. */
public final class Oracle {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][+-]?\\d+)?");
    private static final int LONGEST_EXACT_FRACTION = 8;
    private static final MathContext FLOATING = new MathContext(11);

    private Oracle() {}

    /** Declares a snapshot dataset in the workspace, and a view of its file in DuckDB. */
    public static void dataset(TestWorkspace workspace, String name, String select, String... options) {
        workspace.dataset(name, "snapshot", select, options);
        DuckDb.execute("CREATE OR REPLACE VIEW " + name + " AS FROM " + workspace.table("data/" + name + ".parquet"));
    }

    public static void assertSameRowsInOrder(Sql sql, String query) {
        assertThat(comparable(sql.rows(query))).as(query).isEqualTo(comparable(DuckDb.rows(query)));
    }

    public static void assertSameRows(Sql sql, String query) {
        assertThat(comparable(sql.rows(query)))
                .as(query)
                .containsExactlyInAnyOrderElementsOf(comparable(DuckDb.rows(query)));
    }

    /** Numbers compare by value. DuckDB divides in floating point, so a long fraction counts only to that precision. */
    public static List<String> comparable(List<String> rows) {
        return rows.stream()
                .map(row -> Splitter.on('|')
                        .splitToStream(row)
                        .map(Oracle::comparable)
                        .collect(joining("|")))
                .toList();
    }

    private static String comparable(String value) {
        if (!NUMBER.matcher(value).matches()) {
            return value;
        }
        BigDecimal number = new BigDecimal(value).stripTrailingZeros();
        return (number.scale() > LONGEST_EXACT_FRACTION ? number.round(FLOATING) : number)
                .stripTrailingZeros()
                .toPlainString();
    }
}
