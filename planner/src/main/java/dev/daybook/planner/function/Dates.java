package dev.daybook.planner.function;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalUnit;

/** Functions of dates, times and timestamps, exact to the microsecond. A moment is any of the three. */
final class Dates {
    private Dates() {}

    /** A month after 31 January is the last day of February. A time goes round the clock. */
    static Object add(DateUnit unit, long count, Object moment) {
        if (moment instanceof LocalTime time) {
            return time.plus(count, length(unit));
        }
        try {
            LocalDateTime moved = timestamp(moment).plus(count, length(unit));
            if (Values.isInCalendar(moved.toLocalDate())) {
                return like(moment, moved);
            }
        } catch (DateTimeException | ArithmeticException e) {
            throw outsideCalendar(unit, count, moment);
        }
        throw outsideCalendar(unit, count, moment);
    }

    /** The most units that can be added to the earlier moment without passing the later; negative if it is the end. */
    static long between(DateUnit unit, Object start, Object end) {
        if (Values.compare(start, end) > 0) {
            return -between(unit, end, start);
        }
        LocalDateTime from = timestamp(start);
        LocalDateTime to = timestamp(end);
        long count = from.until(to, length(unit));
        // A short month can hold one more than java.time counts.
        return from.plus(count + 1, length(unit)).isAfter(to) ? count : count + 1;
    }

    static Object truncate(DateUnit unit, Object moment) {
        LocalDateTime timestamp = timestamp(moment);
        LocalDateTime midnight = timestamp.truncatedTo(ChronoUnit.DAYS);
        return like(
                moment,
                switch (unit) {
                    case YEAR -> midnight.withDayOfYear(1);
                    case QUARTER -> midnight.with(IsoFields.DAY_OF_QUARTER, 1);
                    case MONTH -> midnight.withDayOfMonth(1);
                    case WEEK -> midnight.with(DayOfWeek.MONDAY);
                    default -> timestamp.truncatedTo(length(unit));
                });
    }

    static long extract(DateUnit unit, Object moment) {
        LocalDateTime at = timestamp(moment);
        return switch (unit) {
            case MICROSECOND -> at.getSecond() * 1_000_000L + at.get(ChronoField.MICRO_OF_SECOND);
            case MILLISECOND -> at.getSecond() * 1_000L + at.get(ChronoField.MILLI_OF_SECOND);
            case SECOND -> at.getSecond();
            case MINUTE -> at.getMinute();
            case HOUR -> at.getHour();
            case DAY -> at.getDayOfMonth();
            case WEEK -> at.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case MONTH -> at.getMonthValue();
            case QUARTER -> at.get(IsoFields.QUARTER_OF_YEAR);
            case YEAR -> at.getYear();
            case DECADE -> at.getYear() / 10;
            case CENTURY -> (at.getYear() + 99) / 100;
            case MILLENNIUM -> (at.getYear() + 999) / 1000;
            case DOW -> at.getDayOfWeek().plus(1).getValue();
            case ISODOW -> at.getDayOfWeek().getValue();
            case DOY -> at.getDayOfYear();
            case ISOYEAR -> at.get(IsoFields.WEEK_BASED_YEAR);
            case EPOCH -> at.toEpochSecond(ZoneOffset.UTC);
        };
    }

    static LocalDate lastDay(Object moment) {
        return timestamp(moment).toLocalDate().with(TemporalAdjusters.lastDayOfMonth());
    }

    private static TemporalUnit length(DateUnit unit) {
        return switch (unit) {
            case MICROSECOND -> ChronoUnit.MICROS;
            case MILLISECOND -> ChronoUnit.MILLIS;
            case SECOND -> ChronoUnit.SECONDS;
            case MINUTE -> ChronoUnit.MINUTES;
            case HOUR -> ChronoUnit.HOURS;
            case DAY -> ChronoUnit.DAYS;
            case WEEK -> ChronoUnit.WEEKS;
            case MONTH -> ChronoUnit.MONTHS;
            case QUARTER -> IsoFields.QUARTER_YEARS;
            case YEAR -> ChronoUnit.YEARS;
            default -> throw new IllegalArgumentException("not a length of time: " + unit);
        };
    }

    private static LocalDateTime timestamp(Object moment) {
        if (moment instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        return moment instanceof LocalTime time ? time.atDate(LocalDate.EPOCH) : (LocalDateTime) moment;
    }

    private static Object like(Object original, LocalDateTime timestamp) {
        if (original instanceof LocalDate) {
            return timestamp.toLocalDate();
        }
        return original instanceof LocalTime ? timestamp.toLocalTime() : timestamp;
    }

    private static ValueException outsideCalendar(DateUnit unit, long count, Object moment) {
        return new ValueException(
                ErrorCode.OVERFLOW,
                "moves " + Values.quote(moment) + " by " + count + " " + unit + ", out of the years 1 to 9999");
    }
}
