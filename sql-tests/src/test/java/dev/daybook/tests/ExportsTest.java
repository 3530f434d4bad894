package dev.daybook.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as finance systems and spreadsheets save them, through pipelines. */
class ExportsTest {
    private static final String COPY = "- {type: output, destination: out/copy.parquet, columns: ['*']}";
    private static final String EVERY_TYPE = """
            SELECT * FROM (VALUES
              (' =1+1 ', 9223372036854775807, 12345678901234567.891::DECIMAL(38,3), 0.1::DOUBLE + 0.2, true, DATE '1899-12-31',
               TIME '23:59:59.999999', TIMESTAMP '2026-01-31 23:59:59.999999'),
              (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
              ('', 0, 1.250, 'NaN', false, DATE '2026-01-31', TIME '00:00:00', TIMESTAMP '2026-01-31 23:59:59.999'),
              ('0012 _x0041_ <€>' || chr(7) || chr(13) || chr(10) || 'b', -5, -100, 1e300, NULL, DATE '9999-12-31', TIME '12:30:00', TIMESTAMP '2026-01-01')
            ) AS t(memo, quantity, amount, ratio, flag, day, clock, moment)""";

    private final TestWorkspace workspace;

    ExportsTest(@TempDir Path folder) {
        workspace = new TestWorkspace(folder);
    }

    @Test
    void accountsThatDifferInLeadingZerosAreTwo() {
        assertThat(ledger("account,amount\n0012,1\n12,2\n", "")
                        .after(
                                "- {type: aggregate, group_by: [account], keep_details: false, aggregations: [{column: amount, expression: SUM(amount)}]}",
                                "account, amount"))
                .containsExactly("0012|1.00", "12|2.00");
    }

    @Test
    void aSemicolonFileMayHaveDecimalCommas() {
        assertThat(copy("account;amount\na;1.299,99\n", "")).containsExactly("a|1299.99");
    }

    @Test
    void bracketsAndTrailingMinusesAreNegative() {
        copy("account,amount\na,(30.00)\nb,5.00-\nc,100.00\n", "");

        assertThat(workspace.rows("out/copy.parquet", "SUM(amount)")).containsExactly("65.00");
    }

    @Test
    void aMarkATitleAndABlankRowChangeNothing() {
        assertThat(copy("\uFEFFLedger, January\r\n\r\nAccount,Amount\r\na,1.50\r\n", ""))
                .containsExactly("a|1.50");
    }

    @Test
    void aRowOfOnlySpacesAndDelimitersIsBlank() {
        assertThat(copy(" ; \naccount;amount\n ; \na;1,50\n ; ; \n\t;\n ;2\n  ;  \n", ""))
                .containsExactly("a|1.50", " |2.00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "a, b"})
    void aRowOfTextsThatAreOnlySpacesComesBack(String columns) {
        workspace
                .dataset("ledger", "snapshot", "FROM (VALUES (' ', '  '), (chr(9), NULL), ('x', ' ')) AS t(a, b)")
                .project("- {type: output, columns: [%s], destination: data/back.csv}".formatted(columns))
                .run();
        workspace.write("back.yaml", """
                dataset: {id: back, temporal_mode: snapshot, columns: [{name: a, type: string}, {name: b, type: string, optional: true}]}
                """).project("close", "back", COPY).run();

        assertThat(workspace.rows("out/copy.parquet", columns))
                .isEqualTo(workspace.rows("data/ledger.parquet", columns));
    }

    @Test
    void thePeriodColumnMayBeHeadedAsAWord() {
        workspace
                .write(
                        "ledger.yaml",
                        "dataset: {id: ledger, temporal_mode: period, columns: [{name: account, type: string}]}")
                .write("data/ledger.csv", "Account,Period\na,2026-01\nb,2026-02\n");

        assertThat(workspace.after("", "account")).containsExactly("a");
    }

    @Test
    void aDayThatDoesNotExistIsNamedWithItsPlace() {
        ledger("account,amount,day\na,1,13/02/2026\nb,2,30/02/2026\n", "")
                .project(COPY)
                .assertFails(ErrorCode.BAD_DATA, "data/ledger.csv, line 3, column \"day\"", "30/02/2026");
    }

    @Test
    void aFilterDoesNotChangeWhatACellMeans() {
        assertThat(ledger("account;amount\na;1.250\nb;2,5\n", "")
                        .after("- {type: delete, selector: account = 'b'}", "amount"))
                .containsExactly("1250.00");
    }

    @Test
    void aTotalAboveANoteIsNotCounted() {
        String export = "account,amount\na,1\nTotal,1\nExported by ERP,\n";
        ledger(export, "").project(COPY).assertFails(ErrorCode.BAD_DATA, "line 3", "skip_footer: 2");

        assertThat(copy(export, "skip_footer: 2")).containsExactly("a|1.00");
    }

    @Test
    void spacesAroundATextStayUnlessTrimmed() {
        assertThat(copy("account,amount\n a , 1 \n", "")).containsExactly(" a |1.00");
        assertThat(copy("account,amount\n a , 1 \n", "trim: true")).containsExactly("a|1.00");
    }

    @Test
    void eachFormatOfADatasetTakesTheOptionsThatItKnows() {
        define("decimal_mark: ',', sheet: Ledger")
                .write("data/ledger/a.csv", "account;amount\na;1,250\n")
                .parquet("data/ledger/b.parquet", "SELECT 'b' AS account, 2.5 AS amount")
                .project(COPY)
                .run();

        assertThat(workspace.rows("out/copy.parquet", "amount")).containsExactly("1.25", "2.50");
    }

    @Test
    void aGlobTakesParquetFilesOfAnyCodecAndNamesOneThatIsCutShort() throws IOException {
        workspace
                .write("ledger.yaml", "dataset: {id: ledger, temporal_mode: snapshot}")
                .write("lake.yaml", "resolver: {id: lake, is_default: true, rules: [{path: 'lake/**.parquet'}]}")
                .parquet("lake/entity=a/1.parquet", "SELECT 1.25 AS amount", "COMPRESSION brotli")
                .parquet("lake/entity=b/2.parquet", "SELECT 1000.125 AS AMOUNT", "COMPRESSION zstd");
        assertThat(workspace.after("", "entity, amount")).containsExactly("a|1.250", "b|1000.125");

        Path file = workspace.path("lake/entity=b/2.parquet");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 60));
        assertThat(workspace.failure()).hasMessageContainingAll("BAD_DATA", "lake/entity=b/2.parquet");
    }

    @Test
    void anOptionThatNoFormatKnowsIsRefusedForParquetToo() {
        define("decimal_mrak: ','")
                .parquet("data/ledger.parquet", "SELECT 'b' AS account, 2.5 AS amount")
                .project(COPY)
                .assertRefused(ErrorCode.INVALID_DEFINITION, "decimal_mrak", "did you mean \"decimal_mark\"");
    }

    @Test
    void aLargeFileKeepsItsOrderAndItsRowNumbers() {
        String rows = IntStream.range(0, 20_000)
                .mapToObj(row -> "a," + row + ",\"" + "x".repeat(900) + "\n\"\n")
                .collect(joining("", "account,amount,memo\n", ""));
        assertThat(copy(rows, ""))
                .containsExactlyElementsOf(IntStream.range(0, 20_000)
                        .mapToObj(row -> "a|" + row + ".00")
                        .toList());

        ledger(rows + ",1,\n", "").assertFails(ErrorCode.BAD_DATA, "row 20001, column \"account\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "csv.gz", "xlsx"})
    void whatIsWrittenReadsBackExactly(String ending) {
        writeEveryType(ending);
        workspace.write("back.yaml", """
                dataset:
                  id: back
                  temporal_mode: snapshot
                  columns: [{name: memo, type: string}, {name: quantity, type: integer}, {name: amount, type: decimal, scale: 3},
                    {name: ratio, type: double}, {name: flag, type: boolean}, {name: day, type: date}, {name: clock, type: time},
                    {name: moment, type: timestamp}]
                """).project("close", "back", COPY).run();

        assertThat(workspace.rows("out/copy.parquet")).isEqualTo(DuckDb.rows(EVERY_TYPE));
    }

    @ParameterizedTest
    @CsvSource({"csv, a", "csv, 'a, b'", "xlsx, a", "xlsx, 'a, b'"})
    void aRowOfNullsAmongOnlyTextsIsNotTakenForAnEmptyText(String ending, String columns) {
        workspace
                .dataset("ledger", "snapshot", "FROM (VALUES ('x', ''), (NULL, NULL), ('y', NULL)) AS t(a, b)")
                .project("- {type: output, columns: [%s], destination: data/back.%s}".formatted(columns, ending))
                .run();
        String back = """
                dataset:
                  id: back
                  temporal_mode: snapshot
                  options: {%s}
                  columns: [{name: a, type: string}, {name: b, type: string, optional: true}]
                """;

        workspace
                .write("back.yaml", back.formatted(""))
                .project("close", "back", COPY)
                .assertFails(ErrorCode.BAD_DATA, "3, column \"a\"", "empty_text_row: nulls");

        workspace.write("back.yaml", back.formatted("empty_text_row: nulls")).run();
        assertThat(workspace.rows("out/copy.parquet", columns))
                .isEqualTo(workspace.rows("data/ledger.parquet", columns));

        workspace.write("back.yaml", back.formatted("empty_text_row: text")).run();
        assertThat(workspace.rows("out/copy.parquet", "a")).containsExactly("x", "", "y");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "xlsx"})
    void aRowOfNullsIsKeptWhenANumberComesBeforeATextColumn(String ending) {
        workspace
                .dataset("ledger", "snapshot", "FROM (VALUES (1, 'x'), (NULL, NULL), (2, NULL)) AS t(n, a)")
                .project("- {type: output, columns: ['*'], destination: data/back.%s}".formatted(ending))
                .run();
        workspace.write("back.yaml", """
                dataset: {id: back, temporal_mode: snapshot, columns: [{name: n, type: integer}, {name: a, type: string}]}
                """).project("close", "back", COPY).run();

        assertThat(workspace.rows("out/copy.parquet")).isEqualTo(workspace.rows("data/ledger.parquet"));
    }

    @Test
    void aWorkbookHasTextsAndLongNumbersAsTextAndNoFormulas() throws IOException {
        try (ZipFile zip = new ZipFile(writeEveryType("xlsx").toFile())) {
            assertThat(new String(
                            zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml"))
                                    .readAllBytes(),
                            UTF_8))
                    .contains(
                            "<t>9223372036854775807</t>",
                            "<t>12345678901234567.891</t>",
                            "<t>0012 ",
                            "<v>1.25</v>",
                            "<v>46053</v>")
                    .doesNotContain("<f>");
        }
    }

    @Test
    void gzippedCsvIsReadByOthersAndIsRefusedWhenCutShort() throws IOException {
        Path file = writeEveryType("csv.gz");
        assertThat(workspace.rows("data/back/all.csv.gz", "amount")).hasSize(4);

        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length - 20));
        workspace
                .write(
                        "back.yaml",
                        "dataset: {id: back, temporal_mode: snapshot, columns: [{name: memo, type: string}]}")
                .project("close", "back", COPY)
                .assertFails(ErrorCode.BAD_DATA, "all.csv.gz", "cut short");
    }

    private Path writeEveryType(String ending) {
        String name = "data/back/all." + ending;
        workspace
                .dataset("ledger", "snapshot", EVERY_TYPE)
                .project("- {type: output, columns: ['*'], destination: " + name + "}")
                .run();
        return workspace.path(name);
    }

    private List<String> copy(String csv, String options) {
        ledger(csv, options).project(COPY).run();
        return workspace.rows("out/copy.parquet", "account, amount");
    }

    private TestWorkspace ledger(String csv, String options) {
        return define(options).write("data/ledger.csv", csv);
    }

    private TestWorkspace define(String options) {
        return workspace.write("ledger.yaml", """
                dataset:
                  id: ledger
                  temporal_mode: snapshot
                  options: {%s}
                  columns:
                    - {name: account, type: string, nullable: false}
                    - {name: amount, type: decimal, precision: 18, scale: 2}
                    - {name: day, type: date, optional: true}
                """.formatted(options));
    }
}
