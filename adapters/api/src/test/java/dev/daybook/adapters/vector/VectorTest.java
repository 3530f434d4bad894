package dev.daybook.adapters.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.type.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.avatica.util.ByteString;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class VectorTest {
    static Stream<Arguments> twoValuesOfEachType() {
        return Stream.of(
                Arguments.of(ColumnType.STRING, "", "é€"),
                Arguments.of(ColumnType.BINARY, ByteString.of("ff00", 16), ByteString.EMPTY),
                Arguments.of(ColumnType.INTEGER, Long.MIN_VALUE, 1L),
                Arguments.of(ColumnType.decimal(18, 2), new BigDecimal("-0.01"), new BigDecimal("5.00")),
                Arguments.of(ColumnType.decimal(38, 1), new BigDecimal("0.5"), new BigDecimal("9".repeat(37) + ".9")),
                Arguments.of(ColumnType.DOUBLE, Double.NaN, -0.5),
                Arguments.of(ColumnType.BOOLEAN, true, false),
                Arguments.of(ColumnType.DATE, LocalDate.of(1, 1, 1), LocalDate.of(9999, 12, 31)),
                Arguments.of(ColumnType.TIME, LocalTime.MIDNIGHT, LocalTime.parse("23:59:59.999999")),
                Arguments.of(
                        ColumnType.TIMESTAMP,
                        LocalDateTime.parse("1969-12-31T23:59:59.999999"),
                        LocalDateTime.parse("2026-01-31T12:00")));
    }

    @ParameterizedTest
    @MethodSource("twoValuesOfEachType")
    void everyShapeKeepsItsValuesWhenTakenAndCopied(ColumnType type, Object first, Object second) {
        VectorBuilder builder = new VectorBuilder(type, 1);
        Stream.of(first, null, second).forEach(builder::add);
        FlatVector flat = builder.build();
        Batch batch = new Batch(
                3, List.of(flat, new DictionaryVector(new int[] {2, 2, 1}, flat), ConstantVector.of(type, second, 3)));

        Batch taken = batch.take(new int[] {2, 0, 1, 0});
        VectorBuilder all = new VectorBuilder(type, 1);
        taken.columns().forEach(all::addAll);

        assertThat(boxed(taken.column(0), type)).containsExactly(second, first, null, first);
        assertThat(boxed(taken.column(1), type)).containsExactly(null, second, second, second);
        assertThat(boxed(taken.column(2), type)).containsExactly(second, second, second, second);
        assertThat(boxed(all.build(), type))
                .isEqualTo(taken.columns().stream()
                        .flatMap(column -> boxed(column, type).stream())
                        .toList());
    }

    private static List<Object> boxed(Vector vector, ColumnType type) {
        return IntStream.range(0, vector.size())
                .mapToObj(row -> vector.isNull(row) ? null : Boxing.get(vector, type, row))
                .toList();
    }
}
