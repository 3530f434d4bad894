package dev.daybook.benchmark;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;

/**
 * A project, and the same work in DuckDB's SQL, where {@code lines} holds the period's rows.
 *
 * @param queries by the name of the file that each writes; {@code {out}} stands for that file's folder
 * @param compared the select list by which the files are compared
 */
record PipelineCase(
        String name, String input, String operations, ImmutableMap<String, String> queries, String compared) {
    private static final String JUNK = "amount = 0 OR origin = 'DRAFT'";

    private static PipelineCase of(String name, String operations, String query) {
        return new PipelineCase(name, "lines", operations, ImmutableMap.of("a.parquet", query), "*");
    }

    /** Steps, and then an output of the given columns. */
    private static PipelineCase of(String name, String steps, String columns, String query) {
        return of(
                name,
                steps + "\n- {type: output, destination: out/a.parquet, columns: [%s]}".formatted(columns),
                query);
    }

    private PipelineCase withoutCopying() {
        return new PipelineCase(
                name + "-no-copy",
                input,
                operations.replace("type: output,", "type: output, options: {copy_chunks: false},"),
                queries,
                compared);
    }

    static List<PipelineCase> all() {
        PipelineCase flagged =
                of("flag", """
                - {type: delete, selector: %s}
                - {type: output, destination: out/a.parquet, include_deleted: true, columns: ["*", _deleted]}""".formatted(JUNK), "SELECT *, COALESCE(%s, false) FROM lines".formatted(JUNK));
        PipelineCase recoded = of("recode", """
                - {type: update, selector: centre IS NULL, assignments: [{column: centre, expression: "'C000'"}]}
                - {type: update, selector: memo LIKE 'Transfer%', assignments: [{column: account, expression: "'T' || RIGHT(account, 5)"}]}
                - {type: update, selector: origin = 'PAY', assignments: [{column: amount, expression: amount * 1.21}]}""", "'*'", """
                SELECT * REPLACE (COALESCE(centre, 'C000') AS centre, IF(memo LIKE 'Transfer%', 'T' || RIGHT(account, 5), account) AS account,
                       IF(origin = 'PAY', (amount * 1.21)::DECIMAL(18,2), amount) AS amount) FROM lines""");
        List<PipelineCase> cases =
                new ArrayList<>(List.of(close(), flagged, flagged.withoutCopying(), recoded, recoded.withoutCopying()));
        cases.addAll(shapes());
        cases.addAll(furtherOperations());
        return cases;
    }

    private static PipelineCase close() {
        return new PipelineCase(
                "close",
                "lines",
                """
                - {type: delete, selector: %s}
                - {type: append, source: {dataset_id: plan}}
                - type: update
                  joins:
                    - {alias: r, dataset_id: rates, on: currency = r.currency, required: false}
                    - {alias: c, dataset_id: chart, on: account = c.account}
                  assignments:
                    - {column: home, type: decimal, precision: 18, scale: 2, expression: "amount * COALESCE(r.rate, 1)"}
                    - {column: class, expression: c.class}
                - {type: output, destination: out/a.parquet, columns: ["*"]}
                - {type: aggregate, group_by: [class, centre], aggregations: [{column: total, expression: SUM(home)}]}
                - {type: output, destination: out/b.parquet, selector: total IS NOT NULL, columns: [class, centre, total]}""".formatted(JUNK),
                ImmutableMap.of(
                        "a.parquet",
                        """
                        SELECT l.*, (amount * COALESCE(rate, 1))::DECIMAL(18,2) home, class
                        FROM (FROM lines WHERE NOT (%s) UNION ALL BY NAME FROM plan) l LEFT JOIN rates USING (currency) JOIN chart USING (account)""".formatted(JUNK),
                        "b.parquet",
                        "SELECT class, centre, SUM(home) FROM '{out}/a.parquet' GROUP BY ALL ORDER BY ALL"),
                "*");
    }

    private static List<PipelineCase> shapes() {
        String csv = """
                FROM read_csv('{data}/export.csv', header = true, auto_detect = false, columns = {voucher: VARCHAR, line: BIGINT, booked: DATE,
                    account: VARCHAR, centre: VARCHAR, currency: VARCHAR, amount: 'DECIMAL(18,2)', memo: VARCHAR, origin: VARCHAR})""";
        return List.of(
                of(
                        "select",
                        "- {type: output, destination: out/a.parquet, selector: amount > 50000 AND currency = 'GBP', columns: [voucher, amount, memo]}",
                        "SELECT voucher, amount, memo FROM lines WHERE amount > 50000 AND currency = 'GBP'"),
                of(
                        "total",
                        "- {type: aggregate, keep_details: false, group_by: [account, centre], aggregations: [{column: total, expression: SUM(amount)}]}",
                        "account, centre, total",
                        "SELECT account, centre, SUM(amount) FROM lines GROUP BY ALL ORDER BY ALL"),
                of(
                        "total-by-voucher",
                        "- {type: aggregate, keep_details: false, group_by: [voucher], aggregations: [{column: total, expression: SUM(ABS(amount))}]}",
                        "voucher, total",
                        "SELECT voucher, SUM(ABS(amount)) FROM lines GROUP BY ALL ORDER BY ALL"),
                of(
                        "large-lookup",
                        "- {type: update, joins: [{alias: v, dataset_id: vouchers, on: voucher = v.voucher}], assignments: [{column: clerk, expression: v.clerk}]}",
                        "voucher, amount, clerk",
                        "SELECT voucher, amount, clerk FROM lines LEFT JOIN vouchers USING (voucher)"),
                of(
                        "range-lookup",
                        "- {type: update, joins: [{alias: b, dataset_id: bands, on: ABS(amount) >= b.low AND ABS(amount) < b.high}], assignments: [{column: band, expression: b.band}]}",
                        "voucher, amount, band",
                        "SELECT voucher, amount, band FROM lines l ASOF JOIN bands ON ABS(amount)::DECIMAL(18,4) >= low"),
                new PipelineCase(
                        "system-columns",
                        "lines",
                        "- {type: output, destination: out/a.parquet}",
                        ImmutableMap.of("a.parquet", """
                        SELECT *, uuid()::VARCHAR _row_id, 'lines' _source_dataset, 0::BIGINT _operation_seq, NULL::TIMESTAMP _updated_at, false _deleted, '2026-03' _period
                        FROM lines"""),
                        "* EXCLUDE (_row_id)"),
                of(
                        "order-by",
                        "- {type: output, destination: out/a.parquet, columns: ['*'], order_by: [account, amount desc]}",
                        "FROM lines ORDER BY account, amount DESC"),
                of(
                        "register",
                        "- {type: output, destination: out/a.parquet, selector: amount <> 0, columns: ['*'], register_as_dataset: kept}",
                        "FROM lines WHERE amount <> 0"),
                new PipelineCase(
                        "csv-in",
                        "export",
                        "- {type: output, destination: out/a.parquet, columns: ['*']}",
                        ImmutableMap.of("a.parquet", csv),
                        "*"),
                new PipelineCase(
                        "csv-out",
                        "quarter",
                        "- {type: output, destination: out/a.csv, columns: ['*']}",
                        ImmutableMap.of("a.csv", "FROM quarter"),
                        "*"));
    }

    private static List<PipelineCase> furtherOperations() {
        return List.of(
                of(
                        "copy",
                        "- {type: copy, selector: origin = 'GL', assignments: [{column: amount, expression: -amount}]}",
                        "'*'",
                        "FROM lines UNION ALL SELECT * REPLACE (-amount AS amount) FROM lines WHERE origin = 'GL'"),
                of("allocate", """
                        - type: allocate
                          selector: origin = 'PAY'
                          to: {alias: t, dataset_id: teams, on: origin = t.origin}
                          weight: t.heads
                          amounts: [amount]
                          assignments: [{column: centre, expression: t.team}]""", "voucher, line, centre, amount", """
                        WITH shares AS (
                          SELECT voucher, line, team, SIGN(amount) s, (ABS(amount) * 100)::BIGINT cents, cents * heads // total part, cents * heads % total rest
                          FROM lines JOIN (SELECT *, (SUM(heads) OVER (PARTITION BY origin))::BIGINT total FROM teams) USING (origin) WHERE origin = 'PAY')
                        SELECT voucher, line, centre, amount FROM lines WHERE origin <> 'PAY' UNION ALL
                        SELECT voucher, line, team, (s * (part + (row_number() OVER (PARTITION BY voucher, line ORDER BY rest DESC, team)
                               <= cents - SUM(part) OVER (PARTITION BY voucher, line))::INT) * 0.01)::DECIMAL(18,2) FROM shares"""),
                of("assert", """
                        - {type: assert, condition: SUM(amount) = 0, group_by: [voucher]}
                        - {type: output, destination: out/a.parquet, selector: "false", columns: [voucher]}""", "SELECT voucher FROM lines GROUP BY ALL HAVING SUM(amount) <> 0"),
                of(
                        "window-share",
                        "- {type: update, assignments: [{column: total, expression: SUM(amount) OVER (PARTITION BY account)}]}",
                        "voucher, amount, total",
                        "SELECT voucher, amount, SUM(amount) OVER (PARTITION BY account) FROM lines"),
                of(
                        "window-running",
                        "- {type: update, assignments: [{column: balance, expression: 'SUM(amount) OVER (PARTITION BY account ORDER BY voucher, line)'}]}",
                        "voucher, amount, balance",
                        "SELECT voucher, amount, SUM(amount) OVER (PARTITION BY account ORDER BY voucher, line) FROM lines"),
                of(
                        "window-latest",
                        "- {type: delete, selector: ROW_NUMBER() OVER (PARTITION BY voucher ORDER BY line DESC) > 1}",
                        "voucher, line, amount",
                        "SELECT voucher, line, amount FROM lines QUALIFY ROW_NUMBER() OVER (PARTITION BY voucher ORDER BY line DESC) = 1"));
    }
}
