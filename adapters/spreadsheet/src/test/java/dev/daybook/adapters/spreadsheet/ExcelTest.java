package dev.daybook.adapters.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExcelTest {
    private static final String HEADER = "<row r='2'><c r='B2' t='inlineStr'><is><t>v</t></is></c></row>";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DECIMAL   | ><v>1.1000000000000001</v>                 | 1.10
            DECIMAL   | ><f>A1*2</f><v>1.25</v>                    | 1.25
            DECIMAL   | s='4'><v>-1.25</v>                         | -1.25
            DECIMAL   | t='inlineStr'><is><t>(1,234.50)</t></is>   | -1234.50
            STRING    | ><v>4000</v>                               | 4000
            STRING    | s='2'><v>12</v>                            | 0012
            STRING    | s='3'><v>46023</v>                         | 2026-01
            STRING    | t='str'><f>A1</f><v>a_x0041_b</v>          | aAb
            STRING    | t='inlineStr'><is><t>'=1</t></is>          | '=1
            DATE      | s='1'><v>46053</v>                         | 2026-01-31
            DATE      | s='1'><v>59</v>                            | 1900-02-28
            TIMESTAMP | s='1'><v>46053.999988425923</v>            | 2026-01-31 23:59:59
            BOOLEAN   | t='b'><v>1</v>                             | true
            """)
    void readsACellByItsValue(ColumnType.Kind kind, String cell, String value) throws IOException {
        workbook("", row(cell));

        assertThat(read(kind, Map.of())).containsExactly(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            STRING  | t='e'><v>#N/A</v>                 | holds the error #N/A
            STRING  | t='e'><f>1/0</f><v>#DIV/0!</v>    | holds the error #DIV/0!
            DECIMAL | ><f>A1*2</f><v></v>               | no saved result
            DECIMAL | ><v>0.30000000000000004</v>       | without loss
            DECIMAL | s='1'><v>46053</v>                | cannot read '2026-01-31'
            DATE    | s='1'><v>60</v>                   | cannot read '60'
            """)
    void aCellWithoutAnExactValueIsBadData(ColumnType.Kind kind, String cell, String message) throws IOException {
        workbook("", row(cell));

        assertThatThrownBy(() -> read(kind, Map.of()))
                .hasMessageContainingAll("BAD_DATA", "a.xlsx, sheet \"S1\", row 3, column \"v\"", message);
    }

    @Test
    void formulasThatGiveEmptyTextsLeaveARowBlank() throws IOException {
        workbook("", row("t='str'><f>A1</f><v></v>"));

        assertThat(read(ColumnType.Kind.DECIMAL, Map.of())).isEmpty();
    }

    @Test
    void datesMayBeCountedFrom1904() throws IOException {
        workbook("date1904='1'", row("s='1'><v>44591</v>"));

        assertThat(read(ColumnType.Kind.DATE, Map.of())).containsExactly("2026-01-31");
    }

    @Test
    void theSheetIsTheOnlyOneWithTheColumns() throws IOException {
        workbook("", "<row><c><v>7</v></c></row>", row("><v>1</v>"));
        assertThat(read(ColumnType.Kind.INTEGER, Map.of())).containsExactly("1");

        workbook("", row("><v>1</v>"), row("><v>2</v>"));
        assertThatThrownBy(() -> read(ColumnType.Kind.INTEGER, Map.of()))
                .hasMessageContainingAll("S1, S2", "option sheet");
        assertThat(read(ColumnType.Kind.INTEGER, Map.of("sheet", "s2"))).containsExactly("2");
        assertThat(read(ColumnType.Kind.INTEGER, Map.of("sheet", "1"))).containsExactly("1");
        assertThatThrownBy(() -> read(ColumnType.Kind.INTEGER, Map.of("sheet", "March")))
                .hasMessageContainingAll("no sheet \"March\"", "S2");
    }

    @Test
    void aWorkbookThatUnpacksBeyondAllMeasureIsRefused() throws IOException {
        workbook("", "<row/>".repeat(Limits.LONGEST_TEXT / 5));

        assertThatThrownBy(() -> read(ColumnType.Kind.STRING, Map.of()))
                .hasMessageContainingAll("LIMIT_EXCEEDED", "a.xlsx");
    }

    @Test
    void aDamagedWorkbookIsBadData() throws IOException {
        workbook("", HEADER + "<row><c><v>1</row>");
        assertThatThrownBy(() -> read(ColumnType.Kind.STRING, Map.of())).hasMessageContainingAll("BAD_DATA", "a.xlsx");

        Files.write(file(), Arrays.copyOf(Files.readAllBytes(file()), 400));
        assertThatThrownBy(() -> read(ColumnType.Kind.STRING, Map.of())).hasMessageContainingAll("BAD_DATA", "a.xlsx");
    }

    @Test
    void tooManyRowsForASheetFail() throws IOException {
        FileEncoder.SegmentEncoder segment = new ExcelOutputWriter()
                .create(OutputStream.nullOutputStream(), List.of(new Column("v", ColumnType.INTEGER)), Map.of())
                .newSegmentEncoder();
        segment.add(new Batch(1_048_575, List.of(ConstantVector.of(ColumnType.INTEGER, 1L, 1_048_575))));

        assertThatThrownBy(() -> segment.add(new Batch(1, List.of(ConstantVector.of(ColumnType.INTEGER, 1L, 1)))))
                .hasMessageContainingAll("WRITE_FAILED", "1,048,575 rows");
    }

    private Path file() {
        return folder.resolve("a.xlsx");
    }

    private static String row(String cell) {
        return HEADER + "<row r='3'><c r='B3' " + cell + "</c></row>";
    }

    private List<String> read(ColumnType.Kind kind, Map<String, String> options) throws IOException {
        ColumnType type = kind == ColumnType.Kind.DECIMAL ? Tables.MONEY : ColumnType.of(kind);
        return Tables.read(new ExcelLoader(), file(), List.of(new Column("v", type)), options);
    }

    /** Written by hand, since the library's writer saves neither errors nor the results of formulas. */
    private void workbook(String properties, String... sheets) throws IOException {
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put("[Content_Types].xml", """
                <Types><Override PartName='/xl/styles.xml'
                ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml'/></Types>""");
        parts.put("xl/styles.xml", """
                <styleSheet><numFmt numFmtId='164' formatCode='0000'/><numFmt numFmtId='165' formatCode='0.00 "days";[Red]0.00'/>
                <cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='17'/><xf numFmtId='165'/></cellXfs>
                </styleSheet>""");
        StringBuilder listed = new StringBuilder();
        StringBuilder links = new StringBuilder();
        for (int number = 1; number <= sheets.length; number++) {
            listed.append("<sheet name='S#' sheetId='#' r:id='r#'/>".replace("#", "" + number));
            links.append("<Relationship Id='r#' Target='worksheets/sheet#.xml'/>".replace("#", "" + number));
            parts.put(
                    "xl/worksheets/sheet" + number + ".xml",
                    "<worksheet><sheetData>" + sheets[number - 1] + "</sheetData></worksheet>");
        }
        parts.put("xl/workbook.xml", """
                <workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'>
                <workbookPr %s/><sheets>%s</sheets></workbook>""".formatted(properties, listed));
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file()))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
    }
}
