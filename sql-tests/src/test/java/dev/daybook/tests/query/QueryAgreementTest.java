package dev.daybook.tests.query;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.tests.DuckDb;
import dev.daybook.tests.TestWorkspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that the random ones do not cover, or that were once wrong, against DuckDB. */
class QueryAgreementTest {
    private static Sql sql;

    @BeforeAll
    static void declare(@TempDir Path folder) {
        TestWorkspace workspace = new TestWorkspace(folder);
        Oracle.dataset(workspace, "postings", """
                SELECT range AS id, CASE WHEN range % 7 > 0 THEN range % 5 END AS k, ((range * 37 % 101) * 0.25)::DECIMAL(9,2) AS amount,
                       CASE WHEN range % 4 > 0 THEN chr(97 + (range * 11 % 6)::INT) END AS tag, DATE '2026-01-01' + (range * 3 % 50)::INT AS booked
                FROM range(60)""");
        Oracle.dataset(
                workspace,
                "accounts",
                "FROM (VALUES (0, 'cash'), (1, 'rent'), (9, 'tax'), (NULL, 'none')) AS v(k, name)");
        Oracle.dataset(workspace, "owners", "FROM (VALUES (1, 'ann'), (9, 'bob'), (7, 'cy')) AS v(k, owner)");
        sql = Sql.of(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM (SELECT id, k FROM postings ORDER BY id LIMIT 4 OFFSET 1) p RIGHT JOIN accounts a ON p.k = a.k",
                "SELECT p.id, q.id FROM (SELECT id FROM postings ORDER BY id LIMIT 9) p JOIN (SELECT id FROM postings ORDER BY id LIMIT 3) q ON p.id < q.id",
                "SELECT * FROM (SELECT id FROM postings LIMIT 5) p LIMIT 3 OFFSET 1",
                "SELECT * FROM accounts FULL JOIN owners USING (k) WHERE k > 0",
                "SELECT k, COUNT(*) FROM postings JOIN accounts USING (k) LEFT JOIN owners USING (k) GROUP BY k HAVING k < 5",
                "SELECT k + 1, name, owner FROM accounts NATURAL RIGHT JOIN owners",
                "SELECT * FROM owners o, accounts a RIGHT JOIN owners p ON a.k = p.k",
                "SELECT a.name, p.id FROM accounts a LEFT JOIN postings p ON p.k = a.k AND p.id IN (SELECT k FROM owners)",
                "SELECT id FROM postings p WHERE (k, id) IN (SELECT k, k FROM accounts)",
                "SELECT name, (SELECT COUNT(*) + a.k FROM postings p WHERE p.k = a.k) FROM accounts a",
                "SELECT k, (SELECT name FROM accounts a WHERE a.k = p.k) FROM postings p GROUP BY k HAVING EXISTS (SELECT 1 FROM owners o WHERE o.k > p.k)",
                "SELECT p.id FROM postings p JOIN accounts a ON p.k = a.k + 1 WHERE 10 / p.k > 4",
                "SELECT k, tag, GROUPING(k, tag), AVG(amount) FROM postings GROUP BY GROUPING SETS ((k, tag), tag, ())",
                "SELECT k, VAR_POP(amount), VARIANCE(id), STDDEV(amount), STDDEV_POP(amount) FILTER (WHERE id < 3) FROM postings GROUP BY k",
                "SELECT k, MEDIAN(id), PERCENTILE_CONT(0.9) WITHIN GROUP (ORDER BY id DESC), PERCENTILE_DISC(0.25) WITHIN GROUP (ORDER BY tag) FROM postings GROUP BY k",
                "SELECT MEDIAN(id), STRING_AGG(tag, ''), STDDEV(id) FROM postings WHERE id < 0",
                "SELECT k, STRING_AGG(tag, '; ' ORDER BY amount DESC, id), STRING_AGG(DISTINCT tag, '' ORDER BY tag DESC) FILTER (WHERE id > 9) FROM postings GROUP BY k",
                "SELECT id, SUM(amount) OVER (ROWS BETWEEN 1 PRECEDING AND CURRENT ROW), LAG(tag) OVER w, SUM(amount) OVER (w ROWS UNBOUNDED PRECEDING) FROM postings WHERE k = 1 WINDOW w AS (ORDER BY id)",
                "SELECT id, SUM(amount) OVER (ORDER BY booked RANGE BETWEEN INTERVAL '7' DAY PRECEDING AND CURRENT ROW) FROM postings",
                "SELECT k, id FROM postings QUALIFY ROW_NUMBER() OVER (PARTITION BY k ORDER BY amount DESC, id) = 1",
                "SELECT k, SUM(amount) AS amount FROM postings GROUP BY k HAVING amount > 100 QUALIFY RANK() OVER (ORDER BY SUM(amount)) < 3",
                "SELECT -id AS id FROM postings QUALIFY ROW_NUMBER() OVER (ORDER BY id) = 1",
                "SELECT k, SUM(amount) / SUM(SUM(amount)) OVER () FROM postings GROUP BY k",
                "SELECT k FROM postings INTERSECT ALL SELECT id FROM postings UNION ALL SELECT NULL UNION ALL SELECT 2.5"
            })
    void givesTheSameRows(String query) {
        Oracle.assertSameRows(sql, query);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT k, SUM(amount) AS amount FROM postings GROUP BY k ORDER BY -SUM(amount), k",
                "SELECT UPPER(tag) AS tag, COUNT(*) FROM postings GROUP BY UPPER(tag) ORDER BY UPPER(tag) DESC",
                "SELECT id FROM postings ORDER BY k DESC, tag NULLS FIRST, id LIMIT 20 OFFSET 35",
                "SELECT -id AS id FROM postings ORDER BY id + 0 LIMIT 3",
                "SELECT -id AS id FROM postings ORDER BY id LIMIT 3",
                "SELECT DISTINCT k * 2 AS k FROM postings ORDER BY k * 2 DESC",
                "WITH a AS (SELECT k FROM accounts) SELECT k FROM a UNION SELECT k FROM owners ORDER BY k"
            })
    void givesThemInTheSameOrder(String query) {
        Oracle.assertSameRowsInOrder(sql, query);
    }

    static Stream<String> listedQueries() throws IOException {
        return Resources.readLines(Resources.getResource("queries.txt"), StandardCharsets.UTF_8).stream()
                .filter(line -> !line.startsWith("#"));
    }

    @ParameterizedTest
    @MethodSource("listedQueries")
    void givesTheSameRowsForWhatItRewrites(String line) {
        List<String> spellings = Splitter.on(" ==> ").splitToList(line);
        assertThat(Oracle.comparable(sql.rows(spellings.get(0))))
                .containsExactlyInAnyOrderElementsOf(Oracle.comparable(DuckDb.rows(Iterables.getLast(spellings))));
    }

    @Test
    void aSubqueryOfSeveralRowsFailsTheRowThatUsesIt() {
        assertThat(sql.failure(
                                "SELECT CASE WHEN k > 0 THEN (SELECT id FROM postings p WHERE p.k = a.k) END FROM accounts a")
                        .code())
                .isEqualTo(ErrorCode.BAD_DATA);
    }

    @Test
    void aSampleHasAboutItsShareAndDependsOnlyOnItsSeed() {
        String query =
                "SELECT p.x FROM (SELECT a.id * 60 + b.id AS x FROM postings a, postings b) p TABLESAMPLE BERNOULLI(25) REPEATABLE(%d)";
        assertThat(sql.rows(query.formatted(1)))
                .hasSizeBetween(800, 1000)
                .isEqualTo(sql.rows(query.formatted(1)))
                .isNotEqualTo(sql.rows(query.formatted(2)));
    }
}
