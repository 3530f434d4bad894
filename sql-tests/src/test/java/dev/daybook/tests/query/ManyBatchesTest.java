package dev.daybook.tests.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.tests.TestWorkspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shortcuts that last for as long as a dictionary does, over row groups whose dictionaries differ. */
class ManyBatchesTest {
    private static Sql sql;

    @BeforeAll
    static void write(@TempDir Path folder) {
        TestWorkspace workspace = new TestWorkspace(folder);
        Oracle.dataset(workspace, "postings", """
                SELECT IF(hash(i, 1) % 50 = 0, NULL, 'A' || (i // 9000 + hash(i, 2) % 300)) AS account,
                    IF(hash(i, 3) % 9 = 0, NULL, 'O' || (i // 7000 + hash(i, 4) % 4)) AS origin,
                    (hash(i, 5) % 7)::BIGINT + i // 20000 AS band,
                    IF(i % 11 = 0, NULL, ((hash(i, 6) % 2000000)::BIGINT - 1000000) * 0.01)::DECIMAL(18,2) AS amount,
                    IF(i % 2 = 0, i, 9223372036854775807) AS huge
                FROM range(60000) t(i)""", "ROW_GROUP_SIZE 14336");
        Oracle.dataset(
                workspace,
                "classes",
                "SELECT 'A' || i AS account, 'K' || i % 5 AS class, i AS band FROM range(3, 290) t(i)");
        sql = Sql.of(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT origin, band, SUM(amount), COUNT(amount), COUNT(account) FROM postings GROUP BY 1, 2",
                "SELECT account, origin, band, COUNT(*) FROM postings WHERE amount > 9000 GROUP BY 1, 2, 3",
                "SELECT account, COUNT(*) FROM postings WHERE account > 'A2' AND account <= 'A250' GROUP BY 1",
                "SELECT origin, COUNT(DISTINCT account), SUM(DISTINCT band), MIN(account), MAX(band) FROM postings GROUP BY 1",
                "SELECT COUNT(*), MIN(origin), MAX(account), MIN(amount), MAX(amount), COUNT(DISTINCT band) FROM postings",
                "SELECT amount FROM postings WHERE account = 'A303'",
                "SELECT COUNT(*) FROM postings WHERE band >= 0 AND band <> 100 AND origin <> 'O2'",
                "SELECT class, origin, SUM(amount) FROM postings p JOIN classes c ON p.account = c.account GROUP BY 1, 2",
                "SELECT class, COUNT(*) FROM postings p LEFT JOIN classes c ON p.band = c.band GROUP BY 1",
                "SELECT COUNT(*) FROM postings p WHERE NOT EXISTS (SELECT 1 FROM classes c WHERE p.account = c.account)",
                "SELECT origin, SUM(CASE WHEN amount < 0 THEN -amount ELSE 0 END), MIN(CASE WHEN band > 2 THEN amount END) FROM postings GROUP BY 1",
                "SELECT COUNT(*), COUNT(*) + 1 FROM postings",
                "SELECT COUNT(*) FROM postings WHERE band > 100",
                "SELECT COUNT(*) FROM postings WHERE band > 0",
                "SELECT MAX(band), MIN(amount), MAX(origin) FROM postings WHERE account <> 'A7'",
                "SELECT MAX(amount), MIN(band) FROM postings WHERE huge = 30000",
                "SELECT SUM(amount) FROM postings WHERE origin = (SELECT MAX(origin) FROM postings)",
                "SELECT * FROM postings ORDER BY band DESC, amount, account, origin, huge LIMIT 30 OFFSET 5",
                "SELECT amount FROM postings ORDER BY amount DESC NULLS FIRST LIMIT 7",
                "SELECT amount FROM postings ORDER BY amount NULLS FIRST LIMIT 6000",
                "SELECT origin FROM postings WHERE huge % 5000 = 0 ORDER BY origin DESC NULLS LAST LIMIT 5",
                "SELECT SUM(CASE WHEN huge < 60000 THEN huge + 1 ELSE 0 END) FROM postings"
            })
    void answersAsDuckDbDoes(String query) {
        Oracle.assertSameRows(sql, query);
    }

    @Test
    void aGroupingThatIsUsedTwiceIsComputedOnce() {
        String query = """
                WITH totals AS (SELECT account, SUM(amount) AS total FROM postings GROUP BY 1)
                SELECT account FROM totals WHERE total > (SELECT MAX(total) FROM totals) - 100000""";
        Oracle.assertSameRows(sql, query);
        assertThat(sql.explain(query)).containsOnlyOnce("dataset: postings");
    }
}
