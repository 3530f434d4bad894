package dev.daybook.planner.type;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.005                       | string      | decimal 5 2 | 1.01                       | BAD_DATA
            -1.005                      | decimal 4 3 | decimal 5 2 | -1.01                      | BAD_DATA
            1.500                       | decimal 4 3 | decimal 2 1 | 1.5                        | 1.5
            99.995                      | decimal 5 3 | decimal 4 2 | OVERFLOW                   | BAD_DATA
            2.675                       | double      | decimal 5 2 | 2.68                       | BAD_DATA
            0.1                         | double      | decimal 5 2 | 0.10                       | 0.10
            NaN                         | double      | decimal 5 2 | BAD_DATA                   | BAD_DATA
            -inf                        | string      | double      | -Infinity                  | -Infinity
            9007199254740993            | integer     | double      | 9.007199254740992E15       | BAD_DATA
            9223372036854775808         | string      | integer     | OVERFLOW                   | BAD_DATA
            1e999999999                 | string      | integer     | OVERFLOW                   | BAD_DATA
            1e-999999999                | string      | integer     | 0                          | BAD_DATA
            1,234.50                    | string      | decimal 9 2 | BAD_DATA                   | BAD_DATA
            TRUE                        | string      | boolean     | true                       | true
            yes                         | string      | boolean     | BAD_DATA                   | BAD_DATA
            true                        | boolean     | integer     | 1                          | BAD_DATA
            2026-02-30                  | string      | date        | BAD_DATA                   | BAD_DATA
            2026-01-31 23:59:59.999999  | timestamp   | date        | 2026-01-31                 | BAD_DATA
            2026-01-31                  | date        | timestamp   | 2026-01-31 00:00:00        | 2026-01-31 00:00:00
            2026-02-01T00:30:00+01:00   | string      | timestamp   | 2026-01-31 23:30:00        | 2026-01-31 23:30:00
            24:30                       | string      | time        | BAD_DATA                   | BAD_DATA
            é                           | binary      | string      | é                          | é
            """)
    void castRoundsWhereLoadingRefuses(String text, String from, String to, String cast, String lossless) {
        Object value = Conversions.cast(text, ColumnType.STRING, type(from));
        assertThat(outcome(() -> Conversions.cast(value, type(from), type(to)))).isEqualTo(cast);
        assertThat(outcome(() -> Conversions.lossless(value, type(from), type(to))))
                .isEqualTo(lossless);
    }

    @ParameterizedTest
    @CsvSource({
        "decimal 4 2, decimal 7 3, decimal 7 3",
        "integer, decimal 4 2, decimal 21 2",
        "date, timestamp, timestamp",
        "decimal 38 0, decimal 2 1,",
        "integer, double,",
        "string, integer,"
    })
    void widensWithoutLossInEitherOrderOrNotAtAll(String first, String second, String wider) {
        Optional<ColumnType> expected = Optional.ofNullable(wider).map(ConversionsTest::type);
        assertThat(Conversions.widen(type(first), type(second))).isEqualTo(expected);
        assertThat(Conversions.widen(type(second), type(first))).isEqualTo(expected);
    }

    @Test
    void everyTypeSurvivesCalcite() {
        List<Column> columns = Arrays.stream(ColumnType.Kind.values())
                .map(kind -> new Column(kind.name(), ColumnType.of(kind)))
                .toList();
        assertThat(CalciteTypes.columns(CalciteTypes.rowType(CalciteTypes.newFactory(), columns)))
                .isEqualTo(columns);
    }

    @Test
    void calciteSumsAndAveragesIntegersAsDecimals() {
        RelDataTypeFactory factory = CalciteTypes.newFactory();
        RelDataType integer = CalciteTypes.toCalcite(factory, ColumnType.INTEGER);
        assertThat(CalciteTypes.of(factory.getTypeSystem().deriveSumType(factory, integer)))
                .isEqualTo(ColumnType.decimal(38, 0));
        assertThat(CalciteTypes.of(factory.getTypeSystem().deriveAvgAggType(factory, integer)))
                .isEqualTo(ColumnType.decimal(38, 18));
    }

    private static ColumnType type(String name) {
        List<String> parts = Splitter.on(' ').splitToList(name);
        return parts.size() == 1
                ? ColumnType.of(ColumnType.Kind.valueOf(Ascii.toUpperCase(name)))
                : ColumnType.decimal(Integer.parseInt(parts.get(1)), Integer.parseInt(parts.get(2)));
    }

    private static String outcome(Supplier<Object> conversion) {
        try {
            return Values.format(conversion.get());
        } catch (ValueException e) {
            return e.code().name();
        }
    }
}
