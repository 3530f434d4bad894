package dev.daybook.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.daybook.planner.type.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.calcite.avatica.util.ByteString;

/** Values that gather at the edges of their types. */
final class RandomValues {
    private static final List<String> PIECES =
            List.of("", "a", "b", "Z", "az@[`{", " ", "%", "_", "\\", "é", "ß", "€", "😀", "reclass ", "12", "-7.5");
    private static final double[] DOUBLES = {
        0.0, -0.0, 1, -1, 2.675, 1e300, -1e-300, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };

    private final Random random;

    RandomValues(Random random) {
        this.random = random;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Tame values rarely fail or overflow, so that kernels get to finish. */
    Object of(ColumnType type, boolean isTame) {
        return switch (type.kind()) {
            case STRING -> text(isTame);
            case BINARY -> new ByteString(text(isTame).getBytes(UTF_8));
            case INTEGER -> unscaled(19, isTame).longValue();
            case DECIMAL -> new BigDecimal(unscaled(type.precision(), isTame), type.scale());
            case DOUBLE -> isTame ? random.nextInt(2000) / 8.0 - 100 : DOUBLES[random.nextInt(DOUBLES.length)];
            case BOOLEAN -> random.nextBoolean();
            case DATE -> date(isTame);
            case TIME -> time();
            default -> date(isTame).atTime(time());
        };
    }

    String text(boolean isTame) {
        List<String> pieces = isTame ? PIECES.subList(0, 7) : PIECES;
        return Stream.generate(() -> pick(pieces)).limit(random.nextInt(5)).collect(joining());
    }

    private BigInteger unscaled(int precision, boolean isTame) {
        BigInteger magnitude = switch (random.nextInt(isTame ? 3 : 8)) {
            case 0 -> BigInteger.valueOf(1 + random.nextInt(6));
            case 1 -> BigInteger.valueOf(5L + 5L * random.nextInt(2000));
            case 2 -> BigInteger.valueOf(1 + random.nextInt(10_000_000));
            case 3 -> BigInteger.ZERO;
            case 4 -> nearly(BigInteger.ONE.shiftLeft(pick(List.of(31, 53, 61, 62, 63))));
            case 5 -> nearly(BigInteger.TEN.pow(random.nextInt(Math.min(precision, 19) + 1)));
            case 6 -> new BigInteger(1 + random.nextInt(63), random);
            default -> random.nextInt(4) == 0 ? BigInteger.TEN.pow(precision) : BigInteger.TWO;
        };
        magnitude = magnitude.min(BigInteger.TEN.pow(precision).subtract(BigInteger.ONE));
        return random.nextInt(3) == 0 ? magnitude.negate() : magnitude;
    }

    private BigInteger nearly(BigInteger value) {
        return value.add(BigInteger.valueOf(random.nextInt(3) - 1L));
    }

    private LocalDate date(boolean isTame) {
        return isTame || random.nextBoolean()
                ? LocalDate.of(2024, 1, 1).plusDays(random.nextInt(400))
                : pick(List.of(
                        LocalDate.of(1, 1, 1),
                        LocalDate.of(9999, 12, 31),
                        LocalDate.EPOCH,
                        LocalDate.ofEpochDay(-1),
                        LocalDate.ofEpochDay(1),
                        LocalDate.ofEpochDay(8192)));
    }

    private LocalTime time() {
        return pick(List.of(
                LocalTime.MIDNIGHT,
                LocalTime.of(23, 59, 59, 999_999_000),
                LocalTime.ofSecondOfDay(random.nextInt(86_400))));
    }
}
