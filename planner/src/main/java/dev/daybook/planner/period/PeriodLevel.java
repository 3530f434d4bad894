package dev.daybook.planner.period;

import java.util.Locale;

/** The length of a period, from the finest to the coarsest. */
public enum PeriodLevel {
    MONTH(1),
    QUARTER(3),
    YEAR(12);

    private final int months;

    PeriodLevel(int months) {
        this.months = months;
    }

    int months() {
        return months;
    }

    public boolean isFinerThan(PeriodLevel other) {
        return months < other.months;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
