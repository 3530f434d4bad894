package dev.daybook.benchmark;

import static com.google.common.base.Preconditions.checkState;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import dev.daybook.Daybook;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.DatasetVersion;
import dev.daybook.diff.Diff;
import dev.daybook.diff.DiffRequest;
import dev.daybook.tests.DuckDb;
import dev.daybook.tests.TestWorkspace;
import dev.daybook.trace.History;
import dev.daybook.trace.TraceRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Compares registered versions of the ledger, and traces one voucher, beside SQL that answers the same in DuckDB. */
final class AuditSuite implements Benchmark.Suite {
    private static final String OUTPUT =
            "- {type: output, register_as_dataset: audited, columns: [" + Ledger.COLUMNS + "]}";

    /** The operations before the output, for versions 1 to 3. */
    private static final List<String> VERSIONS =
            List.of("", """
            - {type: delete, selector: "origin = 'DRAFT' AND currency = 'CHF'"}
            - {type: update, selector: "origin = 'PAY' AND currency = 'GBP'", assignments: [{column: amount, expression: amount + 1}]}
            - {type: copy, selector: "origin = 'AP' AND centre = 'C100'", assignments: [{column: line, expression: line + 4}]}
            """, "- {type: update, assignments: [{column: amount, expression: amount + 1}]}\n");

    private static final String TOTALS = "(SELECT SUM(amount) FROM b) - (SELECT SUM(amount) FROM a)";

    private static final String BY_KEY = """
            SELECT COUNT(*) FILTER (a.line IS NULL), COUNT(*) FILTER (b.line IS NULL),
                   COUNT(*) FILTER (a.line = b.line AND (%s)), %s,
                   (SELECT COUNT(*) FROM (SELECT 1 FROM a GROUP BY voucher, line HAVING COUNT(*) > 1))
                   + (SELECT COUNT(*) FROM (SELECT 1 FROM b GROUP BY voucher, line HAVING COUNT(*) > 1))
            FROM a FULL JOIN b ON a.voucher = b.voucher AND a.line = b.line""".formatted(
                    Splitter.on(", ")
                            .splitToStream(Ledger.COLUMNS)
                            .skip(2)
                            .map("a.%1$s IS DISTINCT FROM b.%1$s"::formatted)
                            .collect(joining(" OR ")),
                    TOTALS);

    private static final String WHOLE_ROWS = """
            SELECT COALESCE(SUM(net) FILTER (net > 0), 0), -COALESCE(SUM(net) FILTER (net < 0), 0), 0, %s, 0
            FROM (SELECT SUM(sign) AS net FROM (SELECT *, -1 AS sign FROM a UNION ALL SELECT *, 1 FROM b) GROUP BY %s)""".formatted(TOTALS, Ledger.COLUMNS);

    private static final String CLOSE = """
            - {type: delete, selector: "amount = 0 OR origin = 'DRAFT'"}
            - {type: append, source: {dataset_id: plan}}
            - type: update
              joins:
                - {alias: fx, dataset_id: rates, on: currency = fx.currency, required: false}
                - {alias: c, dataset_id: chart, on: account = c.account}
              assignments:
                - {column: usd, type: decimal, precision: 18, scale: 2, expression: "amount * COALESCE(fx.rate, 1)"}
                - {column: class, expression: c.class}
            - {type: output, destination: out/detail.parquet, columns: ["*"]}
            - {type: aggregate, group_by: [class, centre], aggregations: [{column: total, expression: SUM(usd)}]}
            - {type: output, selector: total IS NOT NULL, destination: out/summary.parquet, columns: [class, centre, total]}
            """;

    @Override
    public void run(Path folder, long rows, Predicate<String> wanted, Report report) throws Exception {
        Path root = Ledger.workspace(folder, rows, "FORMAT parquet");
        try (Daybook daybook = Daybook.open(root)) {
            if (wanted.test("trace")) {
                trace(root, daybook, "V" + (500_000_000 + rows / 6), report);
            }
            List<DatasetVersion> versions = new ArrayList<>();
            for (String name : List.of("diff-few-changed", "diff-all-changed", "diff-no-key")) {
                if (wanted.test(name)) {
                    register(root, daybook, versions);
                    diff(
                            name,
                            root,
                            daybook,
                            versions.get(0),
                            versions.get(name.equals("diff-all-changed") ? 2 : 1),
                            report);
                }
            }
        }
    }

    /** Unless that has been done. */
    private static void register(Path root, Daybook daybook, List<DatasetVersion> versions) {
        while (versions.size() < VERSIONS.size()) {
            new TestWorkspace(root).project("audited", "lines", VERSIONS.get(versions.size()) + OUTPUT);
            daybook.run("audited", Ledger.PERIOD);
            try (CatalogSnapshot catalog = daybook.catalog()) {
                versions.add(catalog.find("audited").orElseThrow());
            }
        }
    }

    private static void diff(
            String name, Path root, Daybook daybook, DatasetVersion before, DatasetVersion after, Report report)
            throws Exception {
        boolean keyed = !name.equals("diff-no-key");
        DiffRequest request = DiffRequest.of("audited@" + before.version(), "audited@" + after.version())
                .withKey(keyed ? null : List.of());
        String sql = "WITH a AS NOT MATERIALIZED (FROM %s), b AS NOT MATERIALIZED (FROM %s) %s"
                .formatted(file(root, before), file(root, after), keyed ? BY_KEY : WHOLE_ROWS);
        compare(
                name,
                report,
                sql,
                () -> {
                    Diff.PeriodDiff found = daybook.diff(request).periods().get(0);
                    return List.of(
                            found.added(),
                            found.removed(),
                            found.changed(),
                            found.totals().get(found.totals().size() - 1).change(),
                            found.ambiguousKeys());
                },
                () -> "");
    }

    private static void trace(Path root, Daybook daybook, String voucher, Report report) throws Exception {
        new TestWorkspace(root).project("timed", "lines", CLOSE);
        Path data = root.resolve("data");
        String sql = """
                SELECT COUNT(*), MAX(memo) FROM (
                  FROM read_parquet(%s, filename = true, file_row_number = true) l LEFT JOIN %s USING (currency) LEFT JOIN %s USING (account)
                  WHERE _period = '%s' AND voucher = '%s')""".formatted(
                        DuckDb.literal(data.resolve("lines/*.parquet")),
                        DuckDb.literal(data.resolve("rates.parquet")),
                        DuckDb.literal(data.resolve("chart.parquet")),
                        Ledger.PERIOD,
                        voucher);
        compare(
                "trace",
                report,
                sql,
                () -> {
                    List<History> found = daybook.trace(
                                    TraceRequest.of("timed", Ledger.PERIOD, "voucher = '" + voucher + "'"))
                            .rows();
                    return List.of(
                            found.size(),
                            Collections.max(Lists.transform(
                                    found, row -> String.valueOf(row.values().get("memo")))));
                },
                () -> {
                    daybook.run("timed", Ledger.PERIOD);
                    Stopwatch watch = Stopwatch.createStarted();
                    daybook.run("timed", Ledger.PERIOD);
                    return String.format(
                            Locale.ROOT, "a run takes %,d ms", watch.elapsed().toMillis());
                });
    }

    private static void compare(
            String name, Report report, String sql, Supplier<List<Object>> daybook, Supplier<String> remark)
            throws Exception {
        Set<String> answers = new LinkedHashSet<>();
        report.compare(
                name,
                () -> answers.add(Joiner.on(' ').join(daybook.get())),
                () -> {
                    try (Peer peer = new Peer()) {
                        answers.add(String.join(" ", peer.firstRow(sql)));
                    }
                },
                () -> {
                    checkState(answers.size() == 1, "%s: the results differ: %s", name, answers);
                    return remark.get();
                });
    }

    private static String file(Path root, DatasetVersion version) {
        return DuckDb.literal(root.resolve(version.slices().get(0).file()));
    }
}
