package dev.daybook.planner.period;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named range of days, from {@code start} up to but not including {@code end}. */
public record Period(String identifier, PeriodLevel level, LocalDate start, LocalDate end, Calendar calendar) {
    public Period {
        checkArgument(start.isBefore(end), "period %s has no days", identifier);
    }

    /** A period that was recorded, whose calendar may be gone: unless it is Gregorian, it is alone in one of its own. */
    public Period(String identifier, PeriodLevel level, LocalDate start, LocalDate end) {
        this(
                identifier,
                level,
                start,
                end,
                Calendar.GREGORIAN.find(identifier).isPresent()
                        ? Calendar.GREGORIAN
                        : Calendar.listed(
                                identifier, List.of(new Calendar.Entry(identifier, level, start, end.minusDays(1)))));
    }

    public LocalDate lastDay() {
        return end.minusDays(1);
    }

    /** Whether every day of {@code other} is in this period. A period contains itself. */
    public boolean contains(Period other) {
        return !other.start.isBefore(start) && !other.end.isAfter(end);
    }

    /** Whether the two differ in nothing but their calendars and names. */
    public boolean isSameAs(Period other) {
        return level == other.level && start.equals(other.start) && end.equals(other.end);
    }

    /** The calendar makes no difference, so that a recorded period equals the one that was run. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Period that && identifier.equals(that.identifier) && isSameAs(that);
    }

    @Override
    public int hashCode() {
        return identifier.hashCode();
    }

    @Override
    public String toString() {
        return identifier;
    }
}
