package dev.daybook.planner.export;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.DateUnit;
import dev.daybook.planner.type.ColumnType;

/** SQL for the functions of dates and timestamps. */
final class DateSql {
    /** More than lie between the years 1 and 9999, and few enough for a target's timestamps to hold. */
    private static final int MOST_MONTHS = 130_000;

    private static final int MOST_DAYS = 4_000_000;

    private final Call call;
    private final SqlTarget target;
    private final Term moment;

    DateSql(Call call) {
        this.call = call;
        this.target = call.target();
        this.moment = call.last();
    }

    String write(Builtin function) {
        if (moment.type().equals(ColumnType.TIME)) {
            throw call.refusal(function + " of a time");
        }
        String value = switch (function) {
            case LAST_DAY -> "last_day(" + target.cast(moment, ColumnType.DATE) + ")";
            case DATE_ADD -> moved(unit());
            case DATE_DIFF -> between(unit());
            case DATE_TRUNC -> truncated(unit());
            case EXTRACT -> extracted(unit());
            default -> extracted(DateUnit.valueOf(function.name()));
        };
        return call.let("%s", target.cast(value, call.type()));
    }

    private DateUnit unit() {
        return DateUnit.valueOf((String) requireNonNull(call.operand(0).constant()));
    }

    private String extracted(DateUnit unit) {
        return switch (unit) {
            case YEAR, QUARTER, MONTH, WEEK, DAY, DOY, HOUR, MINUTE -> "EXTRACT(" + unit + " FROM " + moment + ")";
            case SECOND -> "second(" + moment + ")";
            case ISODOW -> target.dayOfWeek(moment);
            case DOW -> target.dayOfWeek(moment) + " % 7 + 1";
            default -> throw call.refusal("EXTRACT of " + unit);
        };
    }

    private String truncated(DateUnit unit) {
        if (unit.compareTo(DateUnit.SECOND) < 0) {
            throw call.refusal("DATE_TRUNC to a " + unit);
        }
        return "date_trunc('" + unit + "', " + moment + ")";
    }

    private String between(DateUnit unit) {
        if (unit != DateUnit.DAY || !moment.type().equals(ColumnType.DATE)) {
            throw call.refusal("a difference of " + moment.type() + "s by " + unit);
        }
        return target.daysBetween(call.operand(1), moment);
    }

    private String moved(DateUnit unit) {
        int each = switch (unit) {
            case DAY, MONTH -> 1;
            case WEEK -> 7;
            case QUARTER -> 3;
            case YEAR -> 12;
            default -> throw call.refusal("an interval by " + unit);
        };
        boolean byDays = unit.compareTo(DateUnit.MONTH) < 0;
        Term count = call.operand(1);
        int most = (byDays ? MOST_DAYS : MOST_MONTHS) / each;
        String steps = call.let(
                "CAST(CASE WHEN %1$s BETWEEN -%2$s AND %2$s THEN %1$s END AS INTEGER) * %3$s", count, most, each);
        String moved = call.let("%s", byDays ? target.moved(moment, 0, steps) : target.moved(moment, steps, 0));
        String value = call.let("CASE WHEN year(%1$s) BETWEEN 1 AND 9999 THEN %1$s END", moved);
        call.failIf(
                value + " IS NULL",
                ErrorCode.OVERFLOW,
                "moves ",
                moment,
                " by ",
                count,
                " " + unit + ", out of the years 1 to 9999");
        return value;
    }
}
