package dev.daybook.tests.export;

import static java.util.stream.Collectors.joining;

import dev.daybook.tests.DuckDb;
import dev.daybook.tests.TestWorkspace;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A ledger of awkward values, and operations that every engine must compute alike on it. */
final class EdgeValues {
    private static final String LEDGER = """
            SELECT row_number() OVER (ORDER BY a.i, b.i) AS id, a.i AS kind, '2026-01' AS _period,
              amount::DECIMAL(18,2) AS amount, wide::DECIMAL(38,2) AS wide, n::BIGINT AS n, rate::DECIMAL(12,6) AS rate,
              fine::DECIMAL(38,18) AS fine, x::DOUBLE AS x, label AS "it's `a` \"\"label\"\"", label, digits,
              day::DATE AS day, stamp::TIMESTAMP AS stamp
            FROM (VALUES
              (1, '1.05', '999999999999999999999999999999999999.99', 'NaN', 'Straße', ' 1.005 ', '2026-01-31'),
              (2, '-1.05', '-999999999999999999999999999999999998.51', '-0.0', '😀é%_!', '-.5', '0001-03-01'),
              (3, '2400000.00', '0.01', '0.0', '\uFF5E', '12x', '2024-02-29'),
              (4, '0.00', '-12.50', 'Infinity', '', '2026-02-30', '1582-10-10'),
              (5, '-9999999999.99', '7.00', '2.5', ' a''b\\${env:HOME} ', '2026-02-28 23:59:59.999999', '9997-12-31'),
              (6, NULL, NULL, NULL, NULL, NULL, NULL)) AS a (i, amount, wide, x, label, digits, day),
            (VALUES
              (1, 3, '0.95', '0.333333333333333333', '2026-01-31 23:59:59.999999'),
              (2, -2, '-0.000007', '-12345678.500000000000000001', '2026-03-29 02:30:00'),
              (3, 0, '0', '0.000000000000000005', '1500-01-01 00:00:00.5'),
              (4, NULL, NULL, NULL, NULL)) AS b (i, n, rate, fine, stamp)
            ORDER BY id
            """;

    private static final String EXPRESSIONS = """
            amount / NULLIF(rate, 0)
            IF(n <> 0, amount / n / 7, 0)
            fine / NULLIF(rate, 0)
            IF(ABS(wide) < 100, rate / wide, amount / wide)
            fine * fine
            fine * amount
            CAST(amount * rate AS decimal(18, 1))
            TRY_CAST(amount AS decimal(2, 1))
            TRY_CAST(wide AS integer)
            -wide
            ABS(wide) - 0.01
            wide > fine
            fine <= wide
            amount IN (1.05, 0.001, 2400000)
            SIGN(amount) + n * n
            MOD(amount, NULLIF(n, 0))
            ROUND(amount, 1) + ROUND(amount, -1)
            FLOOR(amount) + 2 * CEIL(fine) + TRUNC(amount, 1)
            GREATEST(amount, n) - LEAST(rate, 1)
            n <> 0 AND amount / n > 0
            NOT (amount / n > 0 OR n = 0)
            x > 9
            x IN (0, 2.5)
            ABS(-x) * 2 / 3 + CAST(amount AS double)
            label < '😀'
            IF(kind IN (1, 5), UPPER(label) || LOWER(label) || (label ILIKE 'stra%'), '') || LENGTH(label)
            label LIKE '_é!%%' ESCAPE '!' OR label LIKE '%!' OR label LIKE '%\\$%'
            label = ' a''b\\${env:HOME} '
            SUBSTRING(label FROM n FOR 4) || '|' || SUBSTRING(label FROM n)
            LEFT(label, n) || '|' || RIGHT(label, n)
            TRIM(label) || LTRIM(label, 'S') || RTRIM(label, 'e!') || REPLACE(label, '', '-') || REPLACE(label, 'a', '')
            POSITION('a' IN label) + POSITION('' IN label)
            CONTAINS(label, '%') OR STARTS_WITH(label, 'St') OR ENDS_WITH(label, ' ')
            "it's `a` \"\"label\"\""
            TRY_CAST(digits AS decimal(9, 2))
            TRY_CAST(digits AS integer)
            TRY_CAST(digits AS timestamp)
            TRY_CAST(digits AS boolean)
            amount || ' ' || fine || ' ' || day || ' ' || stamp || ' ' || (n > 0)
            CAST(stamp AS date)
            CAST(day AS timestamp) < stamp
            TIMESTAMPADD(MONTH, ABS(n) - 1, day)
            TIMESTAMPADD(WEEK, n, stamp)
            TIMESTAMPDIFF(DAY, day, DATE '2026-01-01')
            DATE_TRUNC('quarter', day)
            DATE_TRUNC('hour', stamp)
            DATE_TRUNC('week', stamp)
            LAST_DAY(day)
            YEAR(day) || '/' || QUARTER(day) || '/' || MONTH(stamp) || '/' || EXTRACT(DOW FROM day) || '/' || EXTRACT(WEEK FROM day)
            EXTRACT(SECOND FROM stamp) + EXTRACT(HOUR FROM stamp) + EXTRACT(DOY FROM day)
            ROW_NUMBER() OVER (PARTITION BY n ORDER BY x DESC)
            RANK() OVER (PARTITION BY n ORDER BY x DESC)
            SUM(amount) OVER (PARTITION BY n ORDER BY x DESC)
            SUM(wide) OVER (PARTITION BY n ORDER BY x DESC ROWS BETWEEN 0 PRECEDING AND CURRENT ROW)
            LAG(amount, 1, 0) OVER (PARTITION BY n ORDER BY x DESC)
            FIRST_VALUE(label) OVER (PARTITION BY n ORDER BY x DESC)
            AVG(fine) OVER (PARTITION BY kind)
            """;

    /** The outputs, which have no column that differs between runs. */
    static final List<String> OUTPUTS = List.of("out/values.parquet", "out/totals.parquet");

    private EdgeValues() {}

    /** Writes the datasets, and returns the operations. */
    static String write(TestWorkspace workspace) {
        workspace.dataset("ledger", "period", LEDGER);
        workspace
                .write("teams.yaml", """
                dataset:
                  id: teams
                  temporal_mode: snapshot
                  columns: [{name: team, type: string}, {name: heads, type: decimal, precision: 5, scale: 1}]
                """)
                .write("data/teams.csv", "team;heads\n0012;1,5\nO'Hara;1,5\nnone;0\nlast;0,5\n");
        List<String> expressions = EXPRESSIONS.lines().toList();
        String assignments = IntStream.range(0, expressions.size())
                .mapToObj(i -> "    - {column: e%d, expression: '%s'}\n"
                        .formatted(i, expressions.get(i).replace("'", "''")))
                .collect(joining());
        return "- type: update\n  assignments:\n" + assignments + """
                - {type: output, destination: out/values.parquet, columns: ["*"], order_by: [label desc nulls first]}
                - {type: allocate, to: {alias: t, dataset_id: teams, on: "t.heads >= 0"}, weight: t.heads, amounts: [amount, n], assignments: [{column: label, expression: t.team}]}
                - type: aggregate
                  group_by: [label, kind]
                  aggregations: [{column: amount, expression: SUM(amount)}, {column: fine, expression: SUM(DISTINCT fine)}, {column: x, expression: MAX(x)}]
                - {type: output, destination: out/totals.parquet, columns: [id, label, amount, n, fine, x, _operation_seq]}
                """;
    }

    /** An output's types, and then its values, each with its row and column. */
    static List<String> contents(TestWorkspace workspace, String output) {
        String table = workspace.table(output);
        return Stream.concat(
                        DuckDb.rows("SELECT column_name, column_type FROM (DESCRIBE FROM " + table + ")").stream(),
                        DuckDb.rows("""
                                FROM (SELECT row_number() OVER () AS place, COLUMNS(*)::VARCHAR FROM %s)
                                UNPIVOT INCLUDE NULLS (value FOR name IN (COLUMNS(* EXCLUDE place))) ORDER BY place, name
                                """.formatted(table)).stream())
                // The two zeros of a double are one value.
                .map(cell -> cell.replaceAll("\\|-0\\.0$", "|0.0"))
                .toList();
    }
}
