package dev.daybook.benchmark;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** What a dashboard asks of the ledger. No two executions have the same literals, so no result can be remembered. */
final class DashboardSuite implements Benchmark.Suite {
    private static final String DAYS = "booked BETWEEN DATE '{early}' AND DATE '{late}'";

    static final ImmutableMap<String, String> QUERIES = ImmutableMap.<String, String>builder()
            .put("totals", """
                    SELECT origin, currency, SUM(amount), COUNT(*) FROM lines
                    WHERE _period = '2026-03' AND amount > {amount} GROUP BY 1, 2 ORDER BY 1, 2""")
            .put("trial-balance", """
                    SELECT account, SUM(CASE WHEN amount > 0 THEN amount ELSE 0 END),
                        SUM(CASE WHEN amount < 0 THEN -amount ELSE 0 END)
                    FROM lines WHERE {days} GROUP BY 1 ORDER BY 1""")
            .put("monthly", """
                    SELECT EXTRACT(MONTH FROM booked), AVG(amount), MAX(amount) FROM lines
                    WHERE centre = '{centre}' GROUP BY 1 ORDER BY 1""")
            .put("star-join", """
                    SELECT c.class, l.origin, SUM(l.amount * r.rate)
                    FROM lines l JOIN chart c ON l.account = c.account JOIN rates r ON l.currency = r.currency
                    WHERE {days} GROUP BY 1, 2 ORDER BY 1, 2""")
            .put("by-class", """
                    SELECT c.class, SUM(l.amount), COUNT(*) FROM lines l JOIN chart c ON l.account = c.account
                    WHERE {days} AND l.currency <> '{currency}' GROUP BY 1 ORDER BY 1""")
            .put("top-lines", """
                    SELECT voucher, line, memo, amount FROM lines WHERE {days} AND currency = '{currency}'
                    ORDER BY amount DESC, voucher, line LIMIT 20""")
            .put("top-accounts", """
                    SELECT account, centre, SUM(amount) AS total FROM lines WHERE {days}
                    GROUP BY 1, 2 ORDER BY total DESC, 1, 2 LIMIT 10""")
            .put(
                    "one-voucher",
                    "SELECT line, booked, account, amount, memo FROM lines WHERE voucher = '{voucher}' ORDER BY line")
            .put("distinct-accounts", """
                    SELECT origin, COUNT(DISTINCT account), COUNT(DISTINCT centre) FROM lines
                    WHERE {days} GROUP BY 1 ORDER BY 1""")
            .put("distinct-vouchers", """
                    SELECT currency, COUNT(DISTINCT voucher) FROM lines
                    WHERE {days} AND origin = 'AP' GROUP BY 1 ORDER BY 1""")
            .put("running-by-day", """
                    SELECT booked, SUM(SUM(amount)) OVER (ORDER BY booked) FROM lines
                    WHERE account < '{account}' GROUP BY booked ORDER BY booked""")
            .put("running-by-line", """
                    SELECT voucher, line, amount, SUM(amount) OVER (ORDER BY voucher, line) FROM lines
                    WHERE account = '{account}' ORDER BY voucher, line""")
            .buildOrThrow();

    @Override
    public void run(Path folder, long rows, Predicate<String> wanted, Report report) throws Exception {
        try (QueryContest contest = new QueryContest(Ledger.workspace(folder, rows, "FORMAT parquet"))) {
            for (String name : Iterables.filter(QUERIES.keySet(), wanted::test)) {
                contest.compare(name, execution -> query(name, rows, execution), 2, report);
            }
        }
    }

    static String query(String name, long rows, int execution) {
        SplittableRandom random = new SplittableRandom(execution);
        LocalDate early = LocalDate.of(2026, 2, 15).plusDays(random.nextInt(20));
        return requireNonNull(QUERIES.get(name))
                .replace("{days}", DAYS)
                .replace("{early}", early.toString())
                .replace("{late}", early.plusDays(30 + random.nextInt(10)).toString())
                .replace("{amount}", Integer.toString(random.nextInt(1000)))
                .replace("{centre}", "C" + (100 + random.nextInt(300)))
                .replace("{currency}", List.of("GBP", "CHF", "JPY", "PLN").get(random.nextInt(4)))
                .replace("{account}", Strings.padStart(Integer.toString(13 * random.nextInt(500, 1000)), 6, '0'))
                .replace("{voucher}", "V" + (500_000_000 + random.nextLong(rows / 4)));
    }
}
