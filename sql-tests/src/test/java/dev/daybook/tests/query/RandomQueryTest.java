package dev.daybook.tests.query;

import dev.daybook.tests.TestWorkspace;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** For a longer search, set the system properties {@code query.seed} and {@code query.count}. */
class RandomQueryTest {
    private static final long SEED = Long.getLong("query.seed", 1);
    private static final int COUNT = Integer.getInteger("query.count", 200);

    @Test
    void randomQueriesAgreeWithDuckDb(@TempDir Path folder) {
        RandomQueries random = new RandomQueries(SEED);
        for (int table = 0; table < RandomQueries.TABLES; table++) {
            Oracle.dataset(new TestWorkspace(folder), "t" + table, random.table(table));
        }
        Sql sql = Sql.of(folder);

        Assertions.assertAll(Stream.generate(random::query)
                .limit(COUNT)
                .map(query -> () -> Assertions.assertAll(query, () -> Oracle.assertSameRows(sql, query))));
    }
}
