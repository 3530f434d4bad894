package dev.daybook.tests.differential;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A ledger, rows to append to it, and three tables to look up in. */
final class RandomTables {
    static final List<String> CODES =
            List.of("", "0012", "12", "7", "A", "AB", "a", "O'B", "é", "\uFB01", "\uD83D\uDE00");
    static final List<Double> DOUBLES = List.of(0.0, -0.0, 0.25, -1.5, 5.0, 9.75, Double.NaN, Double.POSITIVE_INFINITY);
    static final LocalDate FIRST_DAY = LocalDate.of(2026, 1, 1);
    static final int ACCOUNTS = 8;
    private static final List<String> MONTHS =
            List.of("2025-12", "2026-01", "2026-01", "2026-01", "2026-02", "2026-03", "2026-04");

    private final Dice dice;
    private final int size;
    private final boolean large;
    private final boolean extreme;
    private final long idStep;

    /** A column, and its value in each row. */
    private record Filled(Field field, IntFunction<@Nullable Object> values) {}

    RandomTables(Dice dice, boolean large) {
        this.dice = dice;
        this.large = large;
        this.size = large
                ? dice.between(210_000, 240_000)
                : dice.percent(4) ? dice.between(5_000, 12_000) : dice.between(1, 150);
        this.extreme = dice.percent(40);
        this.idStep = dice.pick(List.of(1L, 1L, 1_000_003L));
    }

    Table ledger() {
        boolean manyTexts = large || dice.percent(30);
        List<Filled> columns = new ArrayList<>(List.of(
                new Filled(new Field("id", Type.INTEGER), row -> BigDecimal.valueOf(row * idStep)),
                column("account", Type.INTEGER, size, ACCOUNTS, BigDecimal::valueOf),
                column("code", Type.STRING, size, CODES.size(), CODES::get),
                column("memo", Type.STRING, size, manyTexts ? size : 4, Integer::toString),
                number("amount", Type.decimal(18, 2), size),
                number("wide", Type.decimal(38, 6), size),
                number("qty", Type.INTEGER, size),
                column("ratio", Type.DOUBLE, size, DOUBLES.size(), DOUBLES::get),
                column("posted", Type.BOOLEAN, size, 2, index -> index == 1),
                column("day", Type.DATE, size, 20, FIRST_DAY::plusDays),
                periods(size)));
        if (dice.percent(20)) {
            columns.add(new Filled(
                    new Field(Field.ROW_ID, Type.STRING),
                    row -> dice.percent(30) ? null : new UUID(7, row).toString()));
        }
        return table("ledger", size, columns);
    }

    /** Some of the ledger's columns, in another order and of other types. */
    Table extra() {
        int rows = large ? 3_000 : dice.between(1, 40);
        boolean lossy = dice.percent(10);
        return table(
                "extra",
                rows,
                List.of(
                        column(
                                "amount",
                                Type.decimal(20, 3),
                                rows,
                                2_000,
                                index -> BigDecimal.valueOf((index - 1_000L) * (lossy ? 5 : 10), 3)),
                        column("code", Type.STRING, rows, CODES.size(), CODES::get),
                        number("wide", Type.decimal(9, 2), rows),
                        column("day", Type.DATE, rows, 20, FIRST_DAY::plusDays),
                        column("account", Type.INTEGER, rows, ACCOUNTS, BigDecimal::valueOf),
                        periods(rows)));
    }

    /** Unique by account, which is a decimal here, by code, and by the range from low up to high. */
    Table accounts() {
        int rows = CODES.size();
        return fixed(
                "accounts",
                rows,
                List.of(
                        new Filled(
                                new Field("account", Type.decimal(dice.pick(List.of(5, 30)), 1)),
                                row -> row == ACCOUNTS
                                        ? null
                                        : BigDecimal.valueOf(row < ACCOUNTS ? row * 10L : row * 5L + 1, 1)),
                        new Filled(new Field("code", Type.STRING), CODES::get),
                        new Filled(new Field("low", Type.INTEGER), row -> BigDecimal.valueOf(row * 4L - 20)),
                        new Filled(
                                new Field("high", Type.decimal(9, 1)), row -> BigDecimal.valueOf(row * 40L - 160, 1)),
                        new Filled(
                                new Field("ratio", Type.DOUBLE),
                                row -> row > 0 && row < DOUBLES.size() ? DOUBLES.get(row) : null),
                        number("rate", Type.decimal(18, 6), rows)));
    }

    /** Unique by account, code and posted together. */
    Table rates() {
        int rows = ACCOUNTS * CODES.size() * 2;
        return fixed(
                "rates",
                rows,
                List.of(
                        new Filled(
                                new Field("account", Type.INTEGER), row -> BigDecimal.valueOf(row / 2 / CODES.size())),
                        new Filled(new Field("code", Type.STRING), row -> CODES.get(row / 2 % CODES.size())),
                        new Filled(new Field("posted", Type.BOOLEAN), row -> row % 2 == 0),
                        column("day", Type.DATE, rows, 20, FIRST_DAY::plusDays),
                        number("rate", Type.decimal(24, 10), rows)));
    }

    /** Unique by id and by memo, and half as long as the ledger. */
    Table entries() {
        int rows = size / 2 + 1;
        return table(
                "entries",
                rows,
                List.of(
                        new Filled(
                                new Field("id", Type.INTEGER), row -> BigDecimal.valueOf((rows - row) * 2L * idStep)),
                        new Filled(new Field("memo", Type.STRING), Integer::toString),
                        number("fee", Type.decimal(12, 2), rows)));
    }

    private Filled periods(int rows) {
        IntUnaryOperator index = spread(rows, MONTHS.size());
        return new Filled(Field.PERIOD, row -> large && row > 2_000 ? "2026-01" : MONTHS.get(index.applyAsInt(row)));
    }

    private Filled number(String name, Type type, int rows) {
        int range = dice.pick(List.of(5, 40, 4_000));
        int scale = Math.min(type.scale(), dice.between(0, 3));
        Filled ordinary = column(
                name,
                type,
                rows,
                2 * range + 1,
                index -> BigDecimal.valueOf(index - range, scale).setScale(type.scale()));
        boolean huge = extreme && dice.percent(50);
        return new Filled(
                ordinary.field(),
                row -> huge && dice.percent(6) ? huge(type) : ordinary.values().apply(row));
    }

    /** Near the limit of the type, or of a 64-bit number. */
    private BigDecimal huge(Type type) {
        List<BigDecimal> limits = Stream.of(
                        "3037000500",
                        "999999999999999999",
                        "9223372036854775807",
                        "9223372036854775811",
                        "9".repeat(dice.between(1, 38)),
                        "9".repeat(Math.max(1, type.precision())))
                .map(digits -> new BigDecimal(new BigInteger(digits), type.scale()))
                .filter(type::fits)
                .toList();
        BigDecimal value = dice.pick(limits);
        return dice.percent(50) ? value : value.negate();
    }

    private Filled column(String name, Type type, int rows, int choices, IntFunction<Object> value) {
        IntUnaryOperator index = spread(rows, choices);
        int nulls = dice.pick(List.of(0, 0, 5, 40));
        boolean nullsAtEnd = dice.percent(10);
        return new Filled(
                new Field(name, type),
                row -> dice.percent(nulls) || (nullsAtEnd && row > rows * 0.7)
                        ? null
                        : value.apply(index.applyAsInt(row)));
    }

    /** Often in order, so that the statistics of a row group rule a filter in or out. */
    private IntUnaryOperator spread(int rows, int choices) {
        return dice.percent(35) ? row -> (int) ((long) row * choices / rows) : row -> dice.between(0, choices - 1);
    }

    /** Each key has one active row, and some have a deleted one too. */
    private Table fixed(String id, int size, List<Filled> columns) {
        Table table = fill(id, size, columns);
        List<Row> rows = new ArrayList<>(table.rows());
        dice.several(table.rows(), 0, 3)
                .forEach(row -> rows.add(0, new Row().setAll(row).set(Field.DELETED.name(), true)));
        return new Table(
                id,
                Stream.concat(table.fields().stream(), Stream.of(Field.DELETED)).toList(),
                rows);
    }

    private Table table(String id, int size, List<Filled> columns) {
        List<Filled> all = new ArrayList<>(columns);
        if (dice.percent(50)) {
            all.add(column(Field.DELETED.name(), Type.BOOLEAN, size, large ? 50 : 5, index -> index == 0));
        }
        return fill(id, size, all);
    }

    private static Table fill(String id, int size, List<Filled> columns) {
        List<Row> rows = new ArrayList<>();
        for (int index = 0; index < size; index++) {
            Row row = new Row();
            for (Filled column : columns) {
                row.set(column.field().name(), column.values().apply(index));
            }
            rows.add(row);
        }
        return new Table(id, columns.stream().map(Filled::field).toList(), rows);
    }
}
