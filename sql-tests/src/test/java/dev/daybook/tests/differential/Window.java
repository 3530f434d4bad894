package dev.daybook.tests.differential;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window function of the model, on one column.
 *
 * @param count the distance of LAG and LEAD, the buckets of NTILE or the place of NTH_VALUE
 * @param start and {@code end} are the frame's distances from the row, negative before it, and null for unbounded
 * @param byRows otherwise the frame is a RANGE, whose distances other than 0 need one key that is a number
 */
record Window(
        Kind kind,
        Field argument,
        int count,
        boolean ignoreNulls,
        List<Field> partition,
        List<Step.Ordering> order,
        boolean byRows,
        @Nullable Integer start,
        @Nullable Integer end) {

    /** The aggregates, those that fetch a value, and those that count rows. */
    enum Kind {
        SUM,
        AVG,
        COUNT,
        MIN,
        MAX,
        FIRST_VALUE,
        LAST_VALUE,
        NTH_VALUE,
        LAG,
        LEAD,
        NTILE,
        ROW_NUMBER,
        RANK,
        DENSE_RANK;

        boolean fetches() {
            return compareTo(FIRST_VALUE) >= 0 && compareTo(LEAD) <= 0;
        }

        boolean hasFrame() {
            return compareTo(NTH_VALUE) <= 0;
        }
    }

    static Window random(Dice dice, List<Field> fields) {
        Kind kind = dice.pick(List.of(Kind.values()));
        boolean sums = kind == Kind.SUM || kind == Kind.AVG;
        Field argument = dice.pick(
                fields.stream().filter(field -> !sums || field.type().isExact()).toList());
        List<Step.Ordering> order = dice.several(fields, 0, 2).stream()
                .map(field -> new Step.Ordering(field, dice.percent(40), dice.percent(40)))
                .toList();
        boolean byRows = dice.percent(50);
        int reach = byRows || (order.size() == 1 && order.get(0).field().type().isExact()) ? 3 : 0;
        int start = dice.between(-reach, reach);
        int end = dice.between(start, reach);
        return new Window(
                kind,
                argument,
                dice.between(1, 3),
                kind.fetches() && dice.percent(40),
                dice.several(fields, 0, 2),
                order,
                byRows,
                dice.percent(40) ? null : start,
                dice.percent(30) ? null : end);
    }

    /** Its name is the call as it is written, so that expressions can use it like a column. */
    Field field() {
        String operands = switch (kind) {
            case ROW_NUMBER, RANK, DENSE_RANK -> "";
            case NTILE -> String.valueOf(count);
            case LAG, LEAD, NTH_VALUE -> argument.name() + ", " + count;
            default -> argument.name();
        };
        String over = (partition.isEmpty()
                        ? ""
                        : partition.stream().map(Field::name).collect(joining(", ", "PARTITION BY ", " ")))
                + (order.isEmpty()
                        ? ""
                        : order.stream()
                                .map(key -> key.field().name()
                                        + (key.descending() ? " DESC" : "")
                                        + (key.nullsFirst() ? " NULLS FIRST" : ""))
                                .collect(joining(", ", "ORDER BY ", " ")))
                + (kind.hasFrame()
                        ? (byRows ? "ROWS" : "RANGE") + " BETWEEN " + edge(start, "PRECEDING") + " AND "
                                + edge(end, "FOLLOWING")
                        : "");
        Type type =
                kind.fetches() ? argument.type() : kind.hasFrame() ? aggregate().type() : Type.INTEGER;
        return new Field(
                kind + "(" + operands + ")" + (ignoreNulls ? " IGNORE NULLS" : "") + " OVER (" + over + ")", type);
    }

    Expression aggregate() {
        return Expression.call(Expression.Form.valueOf(kind.name()), Expression.column(argument));
    }

    private static String edge(@Nullable Integer distance, String unbounded) {
        if (distance == null) {
            return "UNBOUNDED " + unbounded;
        }
        return distance == 0 ? "CURRENT ROW" : Math.abs(distance) + (distance < 0 ? " PRECEDING" : " FOLLOWING");
    }
}
