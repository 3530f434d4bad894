package dev.daybook.planner.period;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.LocalDate;

/** A named range of days, from {@code start} up to but not including {@code end}. */
public record Period(String identifier, PeriodLevel level, LocalDate start, LocalDate end) {
    public Period {
        checkArgument(start.isBefore(end), "period %s has no days", identifier);
    }

    public LocalDate lastDay() {
        return end.minusDays(1);
    }

    /** Whether every day of {@code other} is in this period. A period contains itself. */
    public boolean contains(Period other) {
        return !other.start.isBefore(start) && !other.end.isAfter(end);
    }

    @Override
    public String toString() {
        return identifier;
    }
}
