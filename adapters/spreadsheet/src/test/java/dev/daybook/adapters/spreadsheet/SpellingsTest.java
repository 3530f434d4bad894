package dev.daybook.adapters.spreadsheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.daybook.adapters.io.Split;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cells of one column are given with a space and an ampersand between them. */
class SpellingsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            decimal   | 1,234.50 & 1,234 & 12,34,567.8          |                        | 1234.50 & 1234.00 & 1234567.80
            decimal   | 1.234 & 1.299,99 & ,5                   |                        | 1234.00 & 1299.99 & 0.50
            decimal   | 1.250 & 1.234.567                       |                        | 1250.00 & 1234567.00
            decimal   | 1.250 & 0.500                           |                        | 1.25 & 0.50
            decimal   | 1 234,5 & 1\u00A0234,5 & 1'234          |                        | 1234.50 & 1234.50 & 1234.00
            decimal   | (30.00) & 5.00- & \u22121 & +2 & 1.5E3  |                        | -30.00 & -5.00 & -1.00 & 2.00 & 1500.00
            decimal   | $1,000.10 & ($2) & -$3 & $ (4) & $ -    |                        | 1000.10 & -2.00 & -3.00 & -4.00 & 0.00
            decimal   | 12,50 EUR & EUR -1 & 7                  |                        | 12.50 & -1.00 & 7.00
            decimal   | 1,250 & 1.250                           | decimal_mark=,         | 1.25 & 1250.00
            decimal   | 1 & n/a                                 | null_text=n/a          | 1.00 & NULL
            integer   | 1,200 & 1,000,000 & 12.0                |                        | 1200 & 1000000 & 12
            double    | 1,5 & NaN & -inf                        |                        | 1.5 & NaN & -Infinity
            date      | 03/04/2026 & 13/04/2026                 |                        | 2026-04-03 & 2026-04-13
            date      | 3/4/2026 & 4/13/2026 0:00               |                        | 2026-03-04 & 2026-04-13
            date      | 01.01.2026 & 2026/1/2 & 20260103        |                        | 2026-01-01 & 2026-01-02 & 2026-01-03
            date      | 31 Jan 2026 & 1-SEP-2026 & May 2nd, 2026 |                       | 2026-01-31 & 2026-09-01 & 2026-05-02
            date      | 03.04.2026 & 3.4.2026 & 2026-05-06      | date_format=dd.MM.yyyy | 2026-04-03 & 2026-04-03 & 2026-05-06
            date      | 31-JAN-26                               | date_format=dd-MMM-yy  | 2026-01-31
            date      | 2026-03-04                              | date_format=yyyy-dd-MM | 2026-04-03
            timestamp | 1/31/2026 12:05 AM & 2026-01-01T01:00:00+01:00 |                 | 2026-01-31 00:05:00 & 2026-01-01 00:00:00
            timestamp | 03/04/2026 23:59:59.5                   | date_format=dd/MM/yyyy | 2026-04-03 23:59:59.5
            time      | 9:05 & 1:02:03 pm                       |                        | 09:05:00 & 13:02:03
            boolean   | TRUE & no & Y & 0                       |                        | true & false & true & false
            """)
    void readsAColumnThatHasOneReading(String type, String cells, @Nullable String option, String values)
            throws IOException {
        assertThat(String.join(" & ", read(type, cells, option))).isEqualTo(values);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            decimal | 1,234 & 5                           |                        | set the option decimal_mark
            integer | 1.234                               |                        | set the option decimal_mark
            decimal | 1.5 & 1,5                           |                        | one decimal_mark must fit
            decimal | 1,5 & 1.5                           |                        | '1,5' (cells.csv, line 2) has a decimal comma
            decimal | 1.5                                 | decimal_mark=,         | it has a decimal point
            decimal | 1.5 & 1.234                         |                        | without loss
            decimal | 1,23,4.5                            |                        | cannot read '1,23,4.5'
            decimal | (-5)                                |                        | cannot read '(-5)'
            decimal | 5%                                  |                        | cannot read '5%'
            decimal | 5 CR                                |                        | cannot read '5 CR'
            decimal | 1$000                               |                        | cannot read '1$000'
            decimal | $5 & €5                             |                        | several currencies
            date    | 03/04/2026 & 04/04/2026             |                        | date_format to dd/MM/yyyy or MM/dd/yyyy
            date    | 03/04/2026 & 13/04/2026 & 4/13/2026 |                        | line 2, column "v"
            date    | 30/02/2026                          |                        | cells.csv, line 2, column "v": cannot read '30/02/2026'
            date    | 31/01/26                            |                        | its year has two digits
            date    | 46053                               |                        | cannot read '46053'
            date    | 31/01/2026 10:00                    |                        | without loss
            date    | 30.02.2026                          | date_format=dd.MM.yyyy | no date of the date_format
            date    | 01.02.2026                          | date_format=dd.mm.yyyy | M the month
            date    | 01.02.2026                          | date_format=dd.MM.YYYY | y the year
            date    | 01.02.2026 01:00                    | date_format=d.M.y hh:mm | option date_format cannot be
            boolean | maybe                               |                        | cannot read 'maybe'
            """)
    void refusesAColumnThatHasTwoReadingsOrNone(String type, String cells, @Nullable String option, String message) {
        assertThatThrownBy(() -> read(type, cells, option))
                .isInstanceOf(DaybookException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aCellIsSettledByRowsThatAreNotAskedFor() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "v,x\n" + "1.250,a\n".repeat(5000) + "\"2,5\",b\n");
        List<Column> columns = List.of(new Column("v", ColumnType.decimal(18, 3)));

        Split first = Tables.open(new CsvLoader(1000), file, columns, Map.of())
                .splits()
                .get(0);

        assertThat(Tables.read(first, columns)).containsOnly("1250.000");
    }

    private List<String> read(String type, String cells, @Nullable String option) throws IOException {
        Path file = Files.writeString(folder.resolve("cells.csv"), "v;x\n" + cells.replace(" & ", ";\n") + ";\n");
        ColumnType declared = type.equals("decimal")
                ? Tables.MONEY
                : ColumnType.of(ColumnType.Kind.valueOf(type.toUpperCase(Locale.ROOT)));
        Map<String, String> options = option == null
                ? Map.of()
                : Splitter.on('\n').withKeyValueSeparator('=').split(option);
        return Tables.read(new CsvLoader(), file, List.of(new Column("v", declared)), options);
    }
}
