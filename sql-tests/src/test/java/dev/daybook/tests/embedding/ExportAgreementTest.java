package dev.daybook.tests.embedding;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.Daybook;
import dev.daybook.RunRequest;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.standard.StandardQuery;
import dev.daybook.planner.type.Column;
import dev.daybook.sql.Access;
import dev.daybook.sql.QueryResult;
import dev.daybook.tests.TestWorkspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the random pipelines lack, on the engine, on stock Calcite, and through {@code explain --format substrait}. */
class ExportAgreementTest {
    @TempDir
    Path root;

    private TestWorkspace workspace;

    @BeforeEach
    void writeLedger() {
        workspace = new TestWorkspace(root).dataset("ledger", "snapshot", """
                SELECT i AS line, CASE WHEN i % 5 > 0 THEN i % 2 END AS team, CASE WHEN i % 7 > 0 THEN i * 3 % 8 END AS k,
                    CASE WHEN i % 4 > 0 THEN (i * 7 % 5 - 1.25)::DECIMAL(30, 2) END AS amount,
                    ['a', 'ﬁ', '😀', 'a ', NULL][i % 5 + 1] AS name, ['NaN', '-0.0', '0.0', '-1.5'][i % 4 + 1]::DOUBLE AS x
                FROM range(24) t(i)""");
    }

    static Stream<List<String>> windows() {
        String by = " OVER (PARTITION BY team ORDER BY k";
        return Stream.of(
                List.of(
                        "RANK() OVER (ORDER BY name DESC)",
                        "DENSE_RANK() OVER (ORDER BY x)",
                        "PERCENT_RANK()" + by + ") + CUME_DIST()" + by + ")",
                        "NTILE(4)" + by + ")",
                        "SUM(amount)" + by + ")",
                        "MAX(name)" + by + " ROWS BETWEEN 3 PRECEDING AND 1 PRECEDING)",
                        "COUNT(DISTINCT x) OVER (PARTITION BY team)"),
                List.of(
                        "LAG(amount, 2, 0)" + by + ")",
                        "LEAD(amount) IGNORE NULLS" + by + ")",
                        "NTH_VALUE(amount, 2)" + by + " ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING)",
                        "LAST_VALUE(name) IGNORE NULLS" + by + ")",
                        "SUM(amount)" + by + " DESC RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING)",
                        "COUNT(*)" + by + " RANGE BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING)"));
    }

    @ParameterizedTest
    @MethodSource("windows")
    void windowsGiveTheEnginesRows(List<String> calls) throws Exception {
        String assignments = IntStream.range(0, calls.size())
                .mapToObj(i -> "{column: w%d, expression: \"%s\"}".formatted(i, calls.get(i)))
                .collect(joining(", "));
        workspace.project("""
                - {type: delete, selector: line = 3}
                - {type: update, assignments: [%s]}
                - {type: output, destination: out/a.parquet, columns: ["*"], order_by: [name, x]}
                """.formatted(assignments));
        try (Daybook daybook = Daybook.open(root);
                Host host = new Host()) {
            List<Column> columns = new ArrayList<>();
            List<List<Object>> ledger = select(daybook, "line, team, k, amount, name, x FROM sources.ledger", columns);
            host.add("ledger", columns, ledger);
            List<StandardQuery> queries = daybook.standardForm(RunRequest.of("close", null));
            String json = workspace
                    .command("explain", "close", "--format", "substrait")
                    .success();
            List<List<Object>> expected =
                    select(daybook, "* FROM TABLE(pipeline('close', '2026-01'))", new ArrayList<>());
            List<List<List<Object>>> outputs = new ArrayList<>();

            host.run(queries, result -> outputs.add(result.rows()));
            host.run(Isthmus.read(json, queries), result -> outputs.add(result.rows()));

            assertThat(outputs).hasSize(2).allSatisfy(rows -> assertThat(rows).containsExactlyElementsOf(expected));
        }
    }

    private static List<List<Object>> select(Daybook daybook, String query, List<Column> columns) {
        List<List<Object>> rows = new ArrayList<>();
        try (QueryResult result = daybook.sql()
                .prepare("SELECT " + query, "sources", Access.ADMIN)
                .execute(List.of())) {
            columns.addAll(result.columns());
            for (Batch batch = result.next(); batch != null; batch = result.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    List<Object> values = new ArrayList<>();
                    for (Column column : columns) {
                        values.add(Boxing.get(batch.column(values.size()), column.type(), row));
                    }
                    rows.add(values);
                }
            }
        }
        return rows;
    }

    @Test
    void substraitRefusesAFunctionThatItsExtensionLacks() {
        workspace
                .project("- {type: output, destination: out/a.parquet, selector: \"REGEXP_LIKE(name, 'a+')\"}")
                .command("explain", "close", "--format", "substrait")
                .assertError(2, ErrorCode.UNSUPPORTED, "REGEXP_LIKE");
    }
}
