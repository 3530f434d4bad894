package dev.daybook.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.daybook.Daybook;
import dev.daybook.RunRequest;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.spreadsheet.CsvLoader;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.planner.period.Calendar;
import dev.daybook.planner.period.Calendars;
import dev.daybook.planner.type.ColumnType;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** Whatever is typed or saved, the answer is a result or a coded error. {@code -Djqwik.tries.default=5000} tries more. */
class FuzzTest {
    private static final List<String> CELLS = List.of(
            "1,234.50",
            "1.234,50",
            "(30.00)",
            "5.00-",
            "-0.5e3",
            "1 234",
            "1'234.5",
            "€12",
            "12%",
            "+7",
            "NaN",
            "true",
            "N",
            "0012",
            "2026-01-31",
            "31/01/2026",
            "1/31/26",
            "31.01.2026",
            "31-Jan-2026",
            "January 31, 2026",
            "20260131",
            "23:59:59.999999",
            "2026-01-31T23:59:59.123456789+01:00",
            "2026-01-31 11:59 PM",
            "2026-01-31T00:00:00Z",
            "cafe01");
    private static final List<ColumnType> TYPES = List.of(
            ColumnType.INTEGER,
            ColumnType.decimal(18, 2),
            ColumnType.decimal(38, 9),
            ColumnType.DOUBLE,
            ColumnType.BOOLEAN,
            ColumnType.DATE,
            ColumnType.TIME,
            ColumnType.TIMESTAMP,
            ColumnType.BINARY);
    private static final List<String> DATE_FORMATS =
            List.of("dd.MM.yyyy", "M/d/yy", "yyyy-MM-dd'T'HH:mm:ss", "d-MMM-yyyy", "yyyyMMdd");
    private static final List<String> PERIODS =
            List.of("2026-01", "2026-Q4", "9999", "0001-01", "0000-12", "FY2027", "FY9999-Q4", "FY0001-P01");
    private static final List<String> EXPRESSIONS = List.of(
            "amount * 1.5 / (value - 5) + MOD(value, 3)",
            "CASE WHEN date >= DATE '2026-01-15' AND NOT user IS NULL THEN 'a''b' ELSE \"user\" END",
            "CAST(amount AS DECIMAL(9, 1)) || TRY_CAST(user AS INTEGER) || value::VARCHAR",
            "date + INTERVAL '1' MONTH - INTERVAL '2 days'",
            "EXTRACT(YEAR FROM timestamp) BETWEEN 1 AND value /* note */ OR {{BIG}} -- end",
            "SUM(amount) OVER (PARTITION BY user ORDER BY date DESC ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)",
            "LAG(value, 1, 0) OVER (ORDER BY value NULLS FIRST) + NTILE(2) OVER (ORDER BY date)",
            "SUBSTRING(user FROM 1 FOR 2) LIKE 'a%' ESCAPE '!' AND value IN (1, 2, NULL)",
            "TRIM(BOTH 'x' FROM LPAD(user, 5, 'x')) SIMILAR TO '(a|b)+'",
            "ROUND(COALESCE(amount, 1e3), -1) + POWER(value, 2) + TRUNCATE(amount, 1)",
            "TIMESTAMPADD(DAY, value, timestamp) > DATE_TRUNC('month', run.period_end)",
            "IF(ISNULL(date), TIMESTAMP '2026-01-31 23:59:59.5', TO_DATE('2026', 'YYYY'))",
            "U&'\\0041' || TO_CHAR(date, 'YYYY-MM') || SPLIT_PART(user, 'a', 1) || CHR(65)",
            "OCTET_LENGTH(X'CAFE') + POSITION('a' IN user) + TIMESTAMPDIFF(MONTH, date, CURRENT_DATE)");
    private static final String LEDGER = """
            SELECT i::BIGINT AS value, (i * 1.25)::DECIMAL(18,2) AS amount, NULLIF('a' || i, 'a1') AS "user", '2026-01' AS _period,
              DATE '2026-01-30' + i::INT AS date, TIMESTAMP '2026-01-31 23:59:59' AS timestamp FROM range(%d) t(i)""";
    private static final List<String> DEFINITIONS = List.of("""
            calendar: {id: fiscal, year_start_month: 4, prefix: FY}
            ---
            calendar:
              id: retail
              periods:
                - {identifier: R26-01, level: month, start_date: 2026-02-01, end_date: 2026-02-28}
                - {identifier: R26-Q1, level: quarter, start_date: 2026-02-01, end_date: 2026-05-02}
            """, """
            dataset:
              id: other
              version: 1
              temporal_mode: period
              period_level: month
              resolver_id: lake
              columns: [{name: amount, type: decimal, precision: 18, scale: 2, nullable: false}, {name: user, type: string}]
            ---
            resolver:
              id: lake
              rules:
                - {when: "period_start < DATE '2025-01-01'", path: "old/{{year}}/{{month}}/*.csv", options: {decimal_mark: ","}}
                - path: "data/**.parquet"
            ---
            project: {id: fuzzed, input: {dataset_id: other, period: year_to_date}, operations: [{type: output, register_as_dataset: a}]}
            """, """
            project:
              id: fuzzed
              input: &ledger {dataset_id: ledger}
              operations:
                - type: update
                  joins: [{<<: *ledger, alias: l, on: value = l.value, required: false}]
                  assignments: [{column: n, expression: l.amount, type: decimal, precision: 9, scale: 1}]
                - {type: aggregate, group_by: [user], aggregations: [{column: amount, expression: SUM(amount)}], keep_details: true}
                - {type: assert, condition: amount >= 0, severity: warn}
                - {type: output, destination: "out/{{project_id}}_{{period}}.csv", columns: ["*"], order_by: [amount desc]}
            """, """
            project:
              id: fuzzed
              input: {dataset_id: ledger, dataset_version: 1}
              operations:
                - {type: allocate, to: {alias: l, dataset_id: ledger, on: "true"}, weight: l.value, amounts: [amount]}
                - {type: copy, selector: value > 0, assignments: [{column: amount, expression: -amount}]}
                - {type: append, source: {dataset_id: ledger, period: previous, allow_empty: true}, columns: [user]}
                - {type: output, destination: out/a.parquet, options: {compression: zstd}, include_deleted: true}
            """);

    private Path root;
    private TestWorkspace workspace;

    @BeforeProperty
    void writeLedger() throws IOException {
        root = Files.createTempDirectory("fuzz");
        workspace = new TestWorkspace(root.resolve("books")).dataset("ledger", "period", LEDGER.formatted(3));
    }

    @AfterProperty
    void removeFiles() throws IOException {
        MoreFiles.deleteRecursively(root, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    /** Were they not, their mutations would all fail early and for the same reason. */
    @Example
    void theSamplesAreSound() {
        for (String expression : EXPRESSIONS) {
            assertThatCode(() -> compute(expression)).doesNotThrowAnyException();
        }
        for (String text : DEFINITIONS) {
            workspace.write("fuzzed.yaml", text).command("validate").success();
        }
    }

    @Property(seed = "1")
    void numbersAndDatesInCsv(@ForAll Random random) {
        Fuzz fuzz = new Fuzz(random);
        String cell = fuzz.mutated(CELLS);
        String format = fuzz.mutated(DATE_FORMATS);
        workspace.write("a.csv", "v;w\n\"" + cell.replace("\"", "\"\"") + "\";1\n");
        for (Map<String, String> options :
                List.of(Map.<String, String>of(), Map.of("date_format", format, "decimal_mark", ","))) {
            Fuzz.survives(
                    cell,
                    () -> new CsvLoader()
                            .describe(new LoadRequest(workspace.path("a.csv"), "a.csv", List.of(), options)));
            for (ColumnType type : TYPES) {
                Fuzz.survives(cell + " as " + type + " with " + options, () -> readCell(type, options));
            }
        }
    }

    private void readCell(ColumnType type, Map<String, String> options) throws IOException {
        LoadRequest request = new LoadRequest(
                workspace.path("a.csv"), "a.csv", List.of(new LoadRequest.Expected("v", type, true)), options);
        try (SplitReader reader = new CsvLoader().open(request).splits().get(0).open(new int[] {0})) {
            while (reader.next() > 0) {
                Boxing.get(reader.read(0, null), type, 0);
            }
        }
    }

    @Property(seed = "1")
    void periods(@ForAll Random random) {
        Fuzz fuzz = new Fuzz(random);
        Calendars calendars = new Calendars(
                List.of(Calendar.fiscal("fiscal", 1 + fuzz.random().nextInt(12), "FY")));
        String first = fuzz.mutated(PERIODS);
        String last = fuzz.any(PERIODS);
        Fuzz.survives(
                first,
                () -> assertThat(calendars.identifiersWithin(calendars.parse(first)))
                        .isNotEmpty());
        Fuzz.survives(first + ".." + last, () -> calendars.range(first, last));
        workspace.project(
                "fuzzed",
                "ledger, period: " + fuzz.any(List.of("previous", "year_to_date")),
                "- {type: output, destination: 'out/{{year}}.csv'}");
        workspace.write("calendars.yaml", DEFINITIONS.get(0));
        workspace.write(
                "ledger.yaml",
                "dataset: {id: ledger, temporal_mode: period, period_column: " + fuzz.any(List.of("_period", "date"))
                        + "}");
        Fuzz.survives(first, () -> dryRun(first));
        Fuzz.survives(last, () -> dryRun(last));
    }

    @Property(seed = "1")
    void expressions(@ForAll Random random) {
        String expression = new Fuzz(random).mutated(EXPRESSIONS);
        Fuzz.survives(expression, () -> compute(expression));
    }

    private void compute(String expression) {
        workspace.write("fuzzed.yaml", """
                project:
                  id: fuzzed
                  input: {dataset_id: ledger}
                  selectors: {BIG: amount > 1}
                  operations:
                    - {type: update, assignments: [{column: result, expression: %s}]}
                    - {type: output, destination: out/a.csv}
                """.formatted(quoted(expression)));
        dryRun(TestWorkspace.PERIOD);
    }

    @Property(seed = "1")
    void definitions(@ForAll Random random) {
        String text = new Fuzz(random).mutated(DEFINITIONS);
        workspace.write("fuzzed.yaml", text);
        Fuzz.survives(text, () -> Daybook.open(workspace.path("")).validate());
        Fuzz.survives(text, () -> dryRun(TestWorkspace.PERIOD));
    }

    /** With chunks copied or decoded, as the engine and the other writers meet the values that damage makes. */
    @Property(seed = "1")
    void damagedParquet(@ForAll Random random) throws IOException {
        Fuzz fuzz = new Fuzz(random);
        Path file = workspace
                .parquet("data/ledger.parquet", LEDGER.formatted(40), "COMPRESSION uncompressed")
                .path("data/ledger.parquet");
        byte[] bytes = Files.readAllBytes(file);
        fuzz.random()
                .ints(3, 0, bytes.length)
                .forEach(at -> bytes[at] = (byte) fuzz.random().nextInt());
        Files.write(file, bytes);
        String output = fuzz.any(List.of(
                "a.parquet, options: {compression: uncompressed}",
                "a.parquet, order_by: [date]",
                "a.xlsx",
                "a.csv, selector: value > 3"));
        workspace.project("fuzzed", "ledger", "- {type: output, destination: " + output + "}");
        Fuzz.survives(output, () -> dryRun(TestWorkspace.PERIOD));
    }

    @Property(seed = "1")
    void noNameSteersAWrite(@ForAll Random random) throws IOException {
        Fuzz fuzz = new Fuzz(random);
        List<String> names = new ArrayList<>(List.of("p", "d", "R1"));
        names.set(
                fuzz.random().nextInt(3),
                fuzz.mutated(List.of("a", "../a", "a/../../b", "..", ".", "..\\a", root + "/a", "{{year}}", "a.b")));
        workspace.write("fuzzed.yaml", """
                calendar: {id: c, periods: [{identifier: %3$s, level: month, start_date: 2026-01-01, end_date: 2026-01-31}]}
                ---
                project:
                  id: %1$s
                  input: {dataset_id: ledger}
                  operations: [{type: output, destination: "out/{{project_id}}/{{period}}/a.csv", register_as_dataset: %2$s}]
                """.formatted(
                        names.stream().map(FuzzTest::quoted).toArray()));
        Fuzz.survives(
                names.toString(),
                () -> workspace.run(RunRequest.of(names.get(0), names.get(2)).withFullRefresh(true)));

        try (Stream<Path> files = Files.walk(root)) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/')))
                    .allMatch(
                            name -> name.matches(
                                    "books/(\\w+\\.yaml|data/ledger\\.parquet|out/[^/]+/[^/]+/a\\.csv|\\.daybook/(data/)?[^/]+)"));
        }
    }

    private void dryRun(String period) {
        workspace.run(RunRequest.of("fuzzed", period).withDryRun(true).withThreads(1));
    }

    private static String quoted(String text) {
        return text.codePoints().mapToObj("\\U%08x"::formatted).collect(joining("", "\"", "\""));
    }
}
