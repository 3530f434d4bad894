package dev.daybook.benchmark;

import com.google.common.collect.ImmutableMap;
import dev.daybook.tests.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** The generated books that the benchmarks read. Values come from hashes of the row number, so they never vary. */
final class Ledger {
    private static final String MACROS = """
            SET preserve_insertion_order = true;
            CREATE MACRO draw(i, salt) AS (hash(i, salt) % 1000000007)::DOUBLE / 1000000007;
            CREATE MACRO favouring_first(i, salt, n) AS floor(pow(draw(i, salt), 2) * n)::INT;
            CREATE MACRO account(n) AS lpad((n * 13)::VARCHAR, 6, '0');
            CREATE MACRO centre(n) AS 'C' || (100 + n);
            CREATE MACRO currencies() AS ['USD', 'EUR', 'GBP', 'CHF', 'JPY', 'PLN', 'MXN', 'SGD'];
            """;
    /** March has the given number of lines, and February and April a fifth as many each. */
    private static final String LINES = """
            SELECT 'V' || (500000000 + i // 4) AS voucher, i %% 4 + 1 AS line,
                   month + (((i - first) * 28) // size)::INT AS booked,
                   account(favouring_first(i, 1, 1500)) AS account,
                   IF(draw(i, 2) < 0.04, NULL, centre(favouring_first(i, 3, 300))) AS centre,
                   currencies()[1 + favouring_first(i // 4, 4, 8)] AS currency,
                   (IF(i %% 2 = 0, 1, -1) * floor(exp(draw(i // 2, 5) * 9 + draw(i // 2, 6) * 8) - 1) / 100)::DECIMAL(18,2) AS amount,
                   ['Invoice', 'Accrual', 'Credit note', 'Wages', 'Transfer', 'Depreciation'][1 + floor(draw(i, 7) * 6)::INT] || ' no. ' || hash(i) %% 9000000 AS memo,
                   ['GL', 'AR', 'AP', 'PAY', 'BANK', 'DRAFT'][1 + favouring_first(i // 4, 8, 5.3)] AS origin,
                   strftime(month, '%%Y-%%m') AS _period
            FROM (SELECT %d AS first, %d AS size, DATE '%s' AS month, i FROM range(%1$d, %1$d + %2$d) t(i))""";

    private static final ImmutableMap<String, String> SMALL_TABLES = ImmutableMap.of(
            "chart",
                    "SELECT account(i) AS account, ['asset', 'liability', 'income', 'cost'][1 + i % 4] AS class FROM range(1500) t(i)",
            "rates", "SELECT unnest(currencies()) AS currency, (0.3 + draw(currency, 1))::DECIMAL(12,6) AS rate",
            "bands",
                    "SELECT i AS band, (IF(i = 0, 0, pow(1.1, i)) / 100)::DECIMAL(18,4) AS low, (pow(1.1, i + 1) / 100)::DECIMAL(18,4) AS high FROM range(200) t(i)",
            "teams",
                    "SELECT 'T' || i AS team, unnest(['GL', 'AR', 'AP', 'PAY', 'BANK', 'DRAFT']) AS origin, 3 + i * 4 AS heads FROM range(3) t(i)",
            "plan",
                    "SELECT account(i % 1500) AS account, centre(i % 299) AS centre, (i % 9973)::DECIMAL(18,2) AS amount, 'PLAN' AS origin FROM range(100000) t(i)");

    static final String PERIOD = "2026-03";
    static final String COLUMNS = "voucher, line, booked, account, centre, currency, amount, memo, origin";

    private Ledger() {}

    /** A workspace whose dataset {@code lines} is written with the given options of DuckDB's {@code COPY}. */
    static Path workspace(Path folder, long rows, String options) throws IOException, SQLException {
        Path root = folder.resolve("ledger-" + rows + "-" + options.replaceAll("\\W+", "-"));
        Path definitions = root.resolve("datasets.yaml");
        if (Files.exists(definitions)) {
            return root;
        }
        Files.createDirectories(root.resolve("data/lines"));
        StringBuilder yaml = new StringBuilder(
                "dataset: {id: lines, temporal_mode: period, natural_key_columns: [voucher, line]}\n");
        try (Peer peer = new Peer()) {
            peer.execute(MACROS);
            long side = rows / 20 * 4;
            copy(peer, LINES.formatted(0, side, "2026-02-01"), root.resolve("data/lines/1.parquet"), options);
            copy(peer, LINES.formatted(side, rows, "2026-03-01"), root.resolve("data/lines/2.parquet"), options);
            copy(peer, LINES.formatted(side + rows, side, "2026-04-01"), root.resolve("data/lines/3.parquet"), options);
            Map<String, String> tables = new HashMap<>(SMALL_TABLES);
            tables.put(
                    "vouchers",
                    "SELECT 'V' || (500000000 + i) AS voucher, 'user' || i %% 97 AS clerk FROM range(%d, %d) t(i) ORDER BY hash(i)"
                            .formatted(side / 4, (side + rows) / 4 + 1));
            for (Map.Entry<String, String> table : tables.entrySet()) {
                copy(peer, table.getValue(), root.resolve("data/" + table.getKey() + ".parquet"), "FORMAT parquet");
                yaml.append("---\ndataset: {id: %s, temporal_mode: snapshot}\n".formatted(table.getKey()));
            }
            copy(
                    peer,
                    "SELECT " + COLUMNS + " FROM (" + LINES.formatted(0, rows / 4, "2026-03-01") + ")",
                    root.resolve("data/export.csv"),
                    "FORMAT csv");
            copy(
                    peer,
                    "SELECT " + COLUMNS + " FROM (" + LINES.formatted(0, rows / 4, "2026-03-01") + ")",
                    root.resolve("data/quarter.parquet"),
                    options);
        }
        Files.writeString(definitions, yaml + """
                ---
                dataset: {id: quarter, temporal_mode: snapshot}
                ---
                dataset:
                  id: export
                  temporal_mode: snapshot
                  columns: [{name: voucher, type: string}, {name: line, type: integer}, {name: booked, type: date},
                    {name: account, type: string}, {name: centre, type: string}, {name: currency, type: string},
                    {name: amount, type: decimal, precision: 18, scale: 2}, {name: memo, type: string}, {name: origin, type: string}]
                """);
        return root;
    }

    private static void copy(Peer peer, String select, Path file, String options) throws SQLException {
        peer.execute("COPY (%s) TO %s (%s)".formatted(select, DuckDb.literal(file), options));
    }
}
