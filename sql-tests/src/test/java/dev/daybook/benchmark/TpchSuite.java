package dev.daybook.benchmark;

import dev.daybook.tests.query.Tpch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;

/** The 22 queries of TPC-H. The default number of rows stands for scale 1, and any other for its share of that. */
final class TpchSuite implements Benchmark.Suite {
    @Override
    public void run(Path folder, long rows, Predicate<String> wanted, Report report) throws Exception {
        double scale = (double) rows / Benchmark.DEFAULT_ROWS;
        Path root = folder.resolve("tpch-" + scale);
        Path complete = root.resolve("complete");
        if (!Files.exists(complete)) {
            Tpch.generate(Files.createDirectories(root), scale);
            Files.createFile(complete);
        }
        try (QueryContest contest = new QueryContest(root)) {
            for (int number = 1; number <= Tpch.QUERIES; number++) {
                String query = Tpch.query(number);
                if (wanted.test("q" + number)) {
                    contest.compare("q" + number, execution -> query, 1, report);
                }
            }
        }
    }
}
