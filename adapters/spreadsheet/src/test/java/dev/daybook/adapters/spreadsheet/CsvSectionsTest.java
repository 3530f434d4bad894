package dev.daybook.adapters.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvSectionsTest {
    private static final List<Column> COLUMNS =
            List.of(new Column("memo", ColumnType.STRING), new Column("amount", Tables.MONEY));

    @TempDir
    Path folder;

    @Test
    void rowsAndFaultsAreTheSameWhereverAFileIsCut() throws IOException {
        List<String> memos = List.of(
                "a", "", "é€", "12\" pipe", "\"x,1\ny,2\n\"", "\"say \"\"a\"\"\r\n\"", "\"\"", "\"\"\"\n\"", "Total");
        List<String> ends = List.of("\n", "\r\n", "\r", "\n\n", "\n,\n");
        List<String> tails = List.of("", "Total,9\n" + ",\n".repeat(40), "b,x\n", "\"open,1\n", "b,1,2\nc,3\n");
        Random random = new Random(1);
        int cutFiles = 0;
        for (int trial = 0; trial < 300; trial++) {
            StringBuilder text = new StringBuilder("\uFEFFTitle\n" + "\n".repeat(random.nextInt(20)) + "memo,amount\n");
            for (int row = random.nextInt(30); row > 0; row--) {
                text.append(memos.get(random.nextInt(memos.size())))
                        .append(',')
                        .append(row)
                        .append(ends.get(random.nextInt(ends.size())));
            }
            Path file = Files.writeString(folder.resolve("a.csv"), text + tails.get(random.nextInt(tails.size())));
            Map<String, String> options =
                    random.nextBoolean() ? Map.of() : Map.of("skip_footer", "" + random.nextInt(4));
            CsvLoader cutting = new CsvLoader(4 + random.nextInt(60));

            assertThat(outcome(cutting, file, options)).isEqualTo(outcome(new CsvLoader(), file, options));
            cutFiles += Tables.open(cutting, file, COLUMNS, options).splits().size() > 1 ? 1 : 0;
        }
        assertThat(cutFiles).isGreaterThan(150);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkNamesTheEncoding(String encoding) throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.csv"), "\uFEFFmemo\tamount\r\né\t1\r\n€\t2\r\n", Charset.forName(encoding));

        assertThat(Tables.read(new CsvLoader(8), file, COLUMNS, Map.of("encoding", "windows-1252")))
                .containsExactly("é|1.00", "€|2.00");
    }

    @Test
    void aValueOf64MegabytesIsRefused() throws IOException {
        Path file = folder.resolve("a.csv.gz");
        try (Writer out =
                new OutputStreamWriter(new java.util.zip.GZIPOutputStream(Files.newOutputStream(file)), UTF_8)) {
            out.write("amount,memo\n1," + "x".repeat(Limits.LONGEST_TEXT + 1));
        }

        assertThat(outcome(new CsvLoader(), file, Map.of("delimiter", ",")))
                .contains("LIMIT_EXCEEDED", "a.csv.gz, line 2");
    }

    private static String outcome(CsvLoader loader, Path file, Map<String, String> options) throws IOException {
        try {
            return Tables.read(loader, file, COLUMNS, options).toString();
        } catch (DaybookException e) {
            return e.faults().toString();
        }
    }
}
