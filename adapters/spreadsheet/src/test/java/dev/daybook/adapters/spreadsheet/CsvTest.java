package dev.daybook.adapters.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.DataLoader;
import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.LoadRequest.Expected;
import dev.daybook.adapters.io.OutputWriter;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.avatica.util.ByteString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    private static final ColumnType MONEY = ColumnType.decimal(18, 2);
    private static final List<Column> LEDGER =
            List.of(new Column("account_code", ColumnType.STRING), new Column("amount", MONEY));
    private static final List<List<Object>> CLEAN =
            List.of(row("0012", new BigDecimal("1.50")), row("12", new BigDecimal("-30.00")));

    @TempDir
    Path folder;

    @Test
    void writesRfc4180AndReadsItBack() throws IOException {
        List<Column> columns = Stream.of(
                        ColumnType.STRING,
                        ColumnType.INTEGER,
                        ColumnType.decimal(38, 3),
                        ColumnType.DOUBLE,
                        ColumnType.BOOLEAN,
                        ColumnType.BINARY,
                        ColumnType.DATE,
                        ColumnType.TIME,
                        ColumnType.TIMESTAMP)
                .map(type -> new Column(Column.key(type.kind().name()), type))
                .toList();
        List<List<Object>> rows = List.of(
                row(
                        "€ \"a\",\nb",
                        Long.MIN_VALUE,
                        new BigDecimal("-1.250"),
                        0.1,
                        true,
                        ByteString.of("00ff", 16),
                        LocalDate.parse("2026-01-31"),
                        LocalTime.NOON,
                        LocalDateTime.parse("2026-01-31T23:59:59.999999")),
                row("", null, new BigDecimal("123456789012345678901234.000"), Double.NaN, null, null, null, null, null),
                row(null, 7L, null, null, null, null, null, null, null));

        assertThat(write(columns, rows, Map.of()))
                .isEqualTo(String.join(
                        "\r\n",
                        "string,integer,decimal,double,boolean,binary,date,time,timestamp",
                        "\"€ \"\"a\"\",\nb\",-9223372036854775808,-1.250,0.1,true,00ff,2026-01-31,12:00:00,2026-01-31 23:59:59.999999",
                        "\"\",,123456789012345678901234.000,NaN,,,,,",
                        ",7,,,,,,,",
                        ""));
        assertThat(read(columns, Map.of())).isEqualTo(rows);
    }

    @Test
    void escapesFormulasInAWayThatReadingUndoes() throws IOException {
        List<Column> columns = List.of(new Column("=name", ColumnType.STRING));
        List<List<Object>> rows = Stream.of("=1+1", "+1", "-x", "@a", "\t=1", "'=1", "'quoted'", "a=b")
                .map(CsvTest::row)
                .toList();

        assertThat(write(columns, rows, Map.of()).lines())
                .containsExactly("'=name", "'=1+1", "'+1", "'-x", "'@a", "'\t=1", "''=1", "'quoted'", "a=b");
        assertThat(read(columns, Map.of())).isEqualTo(rows);

        Map<String, String> off = Map.of("escape_formulas", "false");
        assertThat(write(columns, rows, off)).startsWith("=name\r\n=1+1\r\n");
        assertThat(read(columns, off)).isEqualTo(rows);
    }

    @Test
    void segmentsOfDictionariesAndConstantsLandInTheOrderOfAppending() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        FileEncoder encoder = new CsvOutputWriter().create(out, LEDGER, Map.of());
        FileEncoder.SegmentEncoder worker = encoder.newSegmentEncoder();
        List<FileEncoder.Segment> segments = new ArrayList<>();
        for (String code : List.of("a", "b")) {
            Vector codes = new DictionaryVector(new int[] {1, 0, 1}, vector(ColumnType.STRING, Stream.of(null, code)));
            worker.add(new Batch(3, List.of(codes, ConstantVector.of(MONEY, BigDecimal.ONE, 3))));
            segments.add(worker.seal());
        }

        segments.get(1).append();
        segments.get(0).append();
        encoder.finish();

        assertThat(out.toString(UTF_8).lines())
                .containsExactly("account_code,amount", "b,1.00", ",1.00", "b,1.00", "a,1.00", ",1.00", "a,1.00");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "account_code,amount\n0012,1.5\n12,-30",
                "\uFEFF\"account_code\",amount\r\n0012,1.50\r\n\r\n12,-30.00\r\n,\r\n",
                "Ledger, January\n\nAMOUNT;note;Account Code\n 1.50 ;a,b;0012\n-3e1;;12\n",
                "\"account_code\"\t\"amount\"\n\"0012\"\t\"1.50\"\n\"12\"\t\"-30\"\n",
                "amount, account_code\n1.50, \"0012\"\n  \n-30, 12\n",
                "account_code, note, amount\n0012,\"a, b\", 1.50\n12, , -30\n",
                "account_code|amount\r0012|+1.5000\r12|-30.\r"
            })
    void findsTheDeclaredColumnsByName(String text) throws IOException {
        Files.writeString(file(), text);

        assertThat(read(LEDGER, Map.of())).isEqualTo(CLEAN);
    }

    @Test
    void optionsSettleWhatAFileLeavesOpen() throws IOException {
        Files.writeString(
                file(),
                "account_code~amount~café\n0012~1,500~\n12~-30~\nTotal~-28,50~\nPage 1\n",
                Charset.forName("windows-1252"));

        assertThatThrownBy(() -> read(LEDGER, Map.of())).hasMessageContainingAll("BAD_DATA", "ledger.csv", "encoding");
        assertThat(read(
                        LEDGER,
                        Map.of("encoding", "windows-1252", "delimiter", "~", "decimal_mark", ",", "skip_footer", "2")))
                .isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            account_code,amount/a,1/b,x        | line 3, column "amount": cannot read 'x' as decimal(18,2)
            account_code,amount/"a/b",1/c,.005 | line 4, column "amount": cannot convert '.005'
            account_code,amount/a,1.250        | set the option decimal_mark
            account_code;amount/a;1,5/b;1.5    | cannot read '1.5'
            account_code,amount/a,1,50         | line 2: the row has 3 fields, but the header has 2
            account_code,amount/a,1/b          | line 3: the row has 1 fields
            account_code, amount/a, 1/b, "2    | line 3
            account_code,amount/a,1/b,"2       | line 3
            account_code,amount/a,1/Total,1//  | skip_footer
            account_code,amount,x/Total May,1, | skip_footer
            amount,account_code/1,a/1,Total    | skip_footer
            account_code,amount/Total (EUR),1  | skip_footer
            account_code,amount/Report total:,1 | skip_footer
            account_code,amount/** Total for May **,1 | skip_footer
            account_code,amount,x/Cash Total,1, | skip_footer
            x,y,account_code,amount/EUR,,Total,1 | skip_footer
            account_code,amount/a,1/account_code,amount | line 3: the header is repeated
            account_code,amount,Amount/a,1,2   | names "amount" more than once
            ``                                 | the file is empty
            """)
    void whatItCannotBeSureOfIsBadData(String lines, String message) throws IOException {
        Files.writeString(file(), lines.replace('/', '\n'));

        assertThatThrownBy(() -> read(LEDGER, Map.of()))
                .hasMessageStartingWith("error[BAD_DATA]: ledger.csv")
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Total Energies", "TOTAL GAS", "Invoice total"})
    void aNameWithTheWordTotalIsData(String name) throws IOException {
        Files.writeString(file(), "account_code,amount\n" + name + ",1.50\n");

        assertThat(read(LEDGER, Map.of())).containsExactly(row(name, new BigDecimal("1.50")));
    }

    @Test
    void aMissingColumnIsNamedUnlessItIsOptional() throws IOException {
        Files.writeString(file(), "account_code,amout\na,1\n");
        List<Expected> optional =
                List.of(new Expected("account_code", ColumnType.STRING, true), new Expected("amount", MONEY, false));

        assertThatThrownBy(() -> read(LEDGER, Map.of()))
                .hasMessageContainingAll("COLUMN_NOT_FOUND", "ledger.csv", "\"amount\"", "amout");
        assertThat(open(optional, Map.of()).columns()).containsExactly(LEDGER.get(0));
    }

    @ParameterizedTest
    @CsvSource({
        "delimiter, ab",
        "encoding, klingon",
        "skip_footer, -1",
        "decimal_mark, x",
        "escape_formulas, maybe",
        "sheet, 1"
    })
    void refusesABadOption(String name, String value) throws IOException {
        Files.writeString(file(), "account_code,amount");
        assertThatThrownBy(() -> read(LEDGER, Map.of(name, value))).hasMessageContainingAll("INVALID_DEFINITION", name);
        assertThatThrownBy(() -> new CsvOutputWriter().validate(Map.of(name, value)))
                .hasMessageContainingAll("INVALID_DEFINITION", name);
    }

    @Test
    void streamsInBatchesAndConvertsOnlyTheWantedRows() throws IOException {
        Files.writeString(file(), "account_code,amount\n" + "a,x\nb,2\n".repeat(Batch.TARGET_SIZE));

        try (SplitReader reader =
                open(expected(LEDGER), Map.of()).splits().get(0).open(new int[] {1})) {
            assertThat(reader.next()).isEqualTo(Batch.TARGET_SIZE);
            assertThat(reader.next()).isEqualTo(Batch.TARGET_SIZE);
            assertThat(((LongVector) reader.read(1, new int[] {1, 3})).values()).containsExactly(200, 200);
            assertThat(reader.next()).isZero();
        }
    }

    @Test
    void theShortCutForPlainCellsAgreesWithConversions() {
        Random random = new Random(1);
        List<ColumnType> types = List.of(
                ColumnType.INTEGER, MONEY, ColumnType.decimal(3, 1), ColumnType.decimal(38, 17), ColumnType.DATE);
        for (int trial = 0; trial < 20_000; trial++) {
            ColumnType type = types.get(trial % types.size());
            char[] text = (type.isExact() ? "9".repeat(1 + random.nextInt(20)) : "2024-02-28").toCharArray();
            for (int change = random.nextInt(4); change > 0; change--) {
                text[random.nextInt(text.length)] = "0139..--x".charAt(random.nextInt(9));
            }
            long plain =
                    type.isExact() ? PlainCells.number(new String(text), type, '.') : PlainCells.date(new String(text));
            if (plain != PlainCells.NOT_PLAIN) {
                assertThat(Boxing.fromLong(plain, type))
                        .isEqualTo(Conversions.lossless(new String(text), ColumnType.STRING, type));
            }
        }
    }

    private Path file() {
        return folder.resolve("ledger.csv");
    }

    private static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    private static FlatVector vector(ColumnType type, Stream<?> values) {
        VectorBuilder builder = new VectorBuilder(type, 1);
        values.forEach(builder::add);
        return builder.build();
    }

    private String write(List<Column> columns, List<List<Object>> rows, Map<String, String> options)
            throws IOException {
        List<Vector> vectors = IntStream.range(0, columns.size())
                .<Vector>mapToObj(
                        i -> vector(columns.get(i).type(), rows.stream().map(row -> row.get(i))))
                .toList();
        try (OutputStream out = Files.newOutputStream(file())) {
            FileEncoder encoder = ServiceLoader.load(OutputWriter.class)
                    .findFirst()
                    .orElseThrow()
                    .create(out, columns, options);
            FileEncoder.SegmentEncoder segment = encoder.newSegmentEncoder();
            segment.add(new Batch(rows.size(), vectors));
            segment.seal().append();
            encoder.finish();
        }
        return Files.readString(file());
    }

    private static List<Expected> expected(List<Column> columns) {
        return columns.stream()
                .map(column -> new Expected(column.name(), column.type(), true))
                .toList();
    }

    private DataFile open(List<Expected> expected, Map<String, String> options) throws IOException {
        return ServiceLoader.load(DataLoader.class)
                .findFirst()
                .orElseThrow()
                .open(new LoadRequest(file(), "ledger.csv", expected, options));
    }

    private List<List<Object>> read(List<Column> columns, Map<String, String> options) throws IOException {
        int[] all = Gather.range(0, columns.size());
        List<List<Object>> rows = new ArrayList<>();
        try (SplitReader reader =
                open(expected(columns), options).splits().get(0).open(all)) {
            for (int size = reader.next(); size > 0; size = reader.next()) {
                Object[][] batch = new Object[size][all.length];
                for (int column : all) {
                    Vector values = reader.read(column, null);
                    for (int row = 0; row < size; row++) {
                        batch[row][column] =
                                Boxing.get(values, columns.get(column).type(), row);
                    }
                }
                Arrays.stream(batch).map(CsvTest::row).forEach(rows::add);
            }
        }
        return rows;
    }
}
