package dev.daybook.driver.column;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Converts between zoneless dates and times and the classes of {@code java.sql}, field by field, so that neither the
 * client's zone nor the Julian calendar moves them. A null calendar stands for the default zone.
 */
@SuppressWarnings({"JavaUtilDate", "JavaLocalDateTimeGetNano"})
public final class JdbcTimes {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1_000;
    private static final int NANOS_PER_MILLI = 1_000_000;

    private JdbcTimes() {}

    static LocalDateTime dateTimeOfMicros(long micros) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND),
                (int) Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO,
                ZoneOffset.UTC);
    }

    static String format(LocalDateTime timestamp) {
        return timestamp.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(timestamp);
    }

    static Date toDate(LocalDate day, @Nullable Calendar calendar) {
        if (calendar != null) {
            return new Date(millis(day.atStartOfDay(), calendar));
        }
        Date date = Date.valueOf(day);
        return date.toLocalDate().equals(day) ? date : new SkippedDate(date.getTime(), day);
    }

    static Date copy(Date date) {
        return date instanceof SkippedDate ? (Date) date.clone() : new Date(date.getTime());
    }

    static Time toTime(LocalTime time, @Nullable Calendar calendar) {
        return new Time(toTimestamp(time.atDate(LocalDate.EPOCH), calendar).getTime());
    }

    static Timestamp toTimestamp(LocalDateTime value, @Nullable Calendar calendar) {
        if (calendar != null) {
            Timestamp timestamp = new Timestamp(millis(value, calendar));
            timestamp.setNanos(value.getNano());
            return timestamp;
        }
        Timestamp timestamp = Timestamp.valueOf(value);
        return timestamp.toLocalDateTime().equals(value) ? timestamp : new SkippedTimestamp(timestamp.getTime(), value);
    }

    private static long millis(LocalDateTime value, Calendar calendar) {
        return new Calendar.Builder()
                .setCalendarType("gregory")
                .setTimeZone(calendar.getTimeZone())
                .setDate(value.getYear(), value.getMonthValue() - 1, value.getDayOfMonth())
                .setTimeOfDay(value.getHour(), value.getMinute(), value.getSecond())
                .build()
                .getTimeInMillis();
    }

    /** The date and time that a date, time or timestamp shows in the calendar's zone. */
    public static LocalDateTime toLocal(java.util.Date value, @Nullable Calendar calendar) {
        if (calendar == null && value instanceof SkippedTimestamp skipped) {
            return skipped.toLocalDateTime();
        } else if (calendar == null && value instanceof SkippedDate skipped) {
            return skipped.toLocalDate().atStartOfDay();
        }
        Calendar fields = new GregorianCalendar(calendar == null ? TimeZone.getDefault() : calendar.getTimeZone());
        fields.setTimeInMillis(value.getTime());
        return LocalDateTime.of(
                fields.get(Calendar.YEAR),
                fields.get(Calendar.MONTH) + 1,
                fields.get(Calendar.DAY_OF_MONTH),
                fields.get(Calendar.HOUR_OF_DAY),
                fields.get(Calendar.MINUTE),
                fields.get(Calendar.SECOND),
                value instanceof Timestamp timestamp
                        ? timestamp.getNanos()
                        : fields.get(Calendar.MILLISECOND) * NANOS_PER_MILLI);
    }

    /** A day that the local calendar skipped. It has no instant, but shows its true value until it is changed. */
    private static final class SkippedDate extends Date {
        private final long nearest;
        private final LocalDate day;

        SkippedDate(long nearest, LocalDate day) {
            super(nearest);
            this.nearest = nearest;
            this.day = day;
        }

        @Override
        public LocalDate toLocalDate() {
            return getTime() == nearest ? day : super.toLocalDate();
        }

        @Override
        public String toString() {
            return toLocalDate().toString();
        }
    }

    /** Likewise, a time that the local clocks skipped. */
    private static final class SkippedTimestamp extends Timestamp {
        private final long nearest;
        private final LocalDateTime value;

        SkippedTimestamp(long nearest, LocalDateTime value) {
            super(nearest);
            setNanos(value.getNano());
            this.nearest = nearest;
            this.value = value;
        }

        @Override
        public LocalDateTime toLocalDateTime() {
            return getTime() == nearest ? value : super.toLocalDateTime();
        }

        @Override
        public String toString() {
            return format(toLocalDateTime()) + (getNanos() == 0 ? ".0" : "");
        }
    }
}
