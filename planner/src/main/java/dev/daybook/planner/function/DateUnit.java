package dev.daybook.planner.function;

import java.util.Arrays;
import java.util.Optional;

/** A unit of time, or a part of a date that can only be extracted. */
public enum DateUnit {
    MICROSECOND,
    MILLISECOND,
    SECOND,
    MINUTE,
    HOUR,
    DAY,
    /** From Monday, and numbered as in ISO 8601. */
    WEEK,
    MONTH,
    QUARTER,
    YEAR,
    DECADE,
    CENTURY,
    MILLENNIUM,
    /** Sunday is 1. */
    DOW,
    /** Monday is 1. */
    ISODOW,
    DOY,
    ISOYEAR,
    /** Whole seconds since 1970. */
    EPOCH;

    /** In any case, singular or plural. */
    public static Optional<DateUnit> named(String name) {
        return Arrays.stream(values())
                .filter(unit -> name.equalsIgnoreCase(unit.name()) || name.equalsIgnoreCase(unit.name() + "S"))
                .findFirst();
    }

    /** Whether moments can be moved, measured and truncated by it. */
    boolean isLength() {
        return compareTo(YEAR) <= 0;
    }

    boolean isWithinDay() {
        return compareTo(DAY) < 0;
    }
}
