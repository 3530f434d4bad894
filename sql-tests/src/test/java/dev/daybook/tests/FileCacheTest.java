package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.Daybook;
import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.DataLoader;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.cache.FileCache;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.sql.Access;
import dev.daybook.sql.QueryResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileCacheTest {
    private static final String NUMBERS =
            "SELECT i AS id, 'A' || i %% 7 AS account, i * %d AS amount FROM range(30000) t(i)";

    private final TestWorkspace workspace;
    private final DataLoader loader = ServiceLoader.load(DataLoader.class).stream()
            .map(ServiceLoader.Provider::get)
            .filter(each -> each.endings().contains(".parquet"))
            .findFirst()
            .orElseThrow();

    FileCacheTest(@TempDir Path root) {
        workspace = new TestWorkspace(root);
    }

    @Test
    void aQuerySeesAFileThatHasChangedSinceItWasCached() throws IOException {
        try (Daybook daybook = Daybook.open(workspace.path(""))) {
            for (int factor = 1; factor <= 2; factor++) {
                write(factor);
                for (int repeat = 0; repeat < 3; repeat++) {
                    try (QueryResult result = daybook.sql()
                            .prepare("SELECT MAX(amount) FROM ledger WHERE id IN (5, 20000)", "sources", Access.ADMIN)
                            .execute(List.of())) {
                        assertThat(Boxing.get(result.next().column(0), ColumnType.INTEGER, 0))
                                .isEqualTo(20_000L * factor);
                    }
                }
            }
        }
        assertThat(FileCache.shared().size()).isPositive();
    }

    @Test
    void laterReadersGetTheSameDictionaryWithoutTheFile() throws IOException {
        write(1);
        Split split = open(new FileCache(1 << 20)).splits().get(0);
        DictionaryVector first = (DictionaryVector) read(split, 1);
        Files.delete(workspace.path("data/ledger.parquet"));
        assertThat(((DictionaryVector) read(split, 1)).entries()).isSameAs(first.entries());
    }

    @Test
    void staysWithinItsSizeAndKeepsPartOfAScanThatIsLarger() throws IOException {
        write(1);
        FileCache cache = new FileCache(200_000);
        List<Split> splits = open(cache).splits();
        Vector kept = read(splits.get(0), 2);
        for (int scan = 0; scan < 4; scan++) {
            assertThat(read(splits.get(0), 2)).isSameAs(kept);
            for (Split split : splits.subList(1, splits.size())) {
                assertThat(Boxing.get(read(split, 2), ColumnType.INTEGER, 0))
                        .isEqualTo(split.statistics(2).min());
            }
            assertThat(cache.size()).isBetween(1L, 200_000L);
        }
    }

    @Test
    void makesRoomForWhatIsReadNow() throws IOException {
        write(1);
        List<Split> splits = open(new FileCache(200_000)).splits();
        for (Split split : splits) {
            read(split, 2);
        }
        read(splits.get(0), 0);
        assertThat(read(splits.get(0), 0)).isSameAs(read(splits.get(0), 0));
    }

    @Test
    void keepsNothingWhenOffOrOfAFileThatMayStillBeChanging() throws IOException {
        write(1);
        assertThat(open(FileCache.NONE)).isNotSameAs(open(FileCache.NONE));
        FileCache cache = new FileCache(1 << 20);
        assertThat(open(cache)).isSameAs(open(cache));
        Files.setLastModifiedTime(
                workspace.path("data/ledger.parquet"),
                FileTime.from(Instant.now().plusSeconds(1)));
        assertThat(open(cache)).isNotSameAs(open(cache));
    }

    private void write(int factor) throws IOException {
        workspace.dataset("ledger", "snapshot", NUMBERS.formatted(factor), "ROW_GROUP_SIZE 8192");
        Files.setLastModifiedTime(
                workspace.path("data/ledger.parquet"),
                FileTime.from(Instant.now().minusSeconds(100 - factor)));
    }

    private DataFile open(FileCache cache) throws IOException {
        return cache.open(
                loader, new LoadRequest(workspace.path("data/ledger.parquet"), "ledger.parquet", List.of(), Map.of()));
    }

    private static Vector read(Split split, int column) throws IOException {
        try (SplitReader reader = split.open(new int[] {column})) {
            reader.next();
            return reader.read(column, null);
        }
    }
}
