package dev.daybook.planner.period;

import com.google.common.base.Strings;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Divides time into months, quarters and years, and names them. Each period has exactly one spelling. */
public final class Calendar {
    /** Names its periods {@code 2026-01}, {@code 2026-Q1} and {@code 2026}. */
    public static final Calendar GREGORIAN = new Calendar();

    private static final Pattern IDENTIFIER = Pattern.compile("([0-9]{4})(?:-(0[1-9]|1[0-2])|-Q([1-4]))?");

    private Calendar() {}

    /** The period with this identifier, or an {@code INVALID_PERIOD} fault. */
    public Period parse(String identifier) {
        return find(identifier)
                .orElseThrow(() -> Fault.of(ErrorCode.INVALID_PERIOD, "\"" + identifier + "\" is not a period")
                        .withHint("Write a month as 2026-01, a quarter as 2026-Q1, or a year as 2026.")
                        .toException());
    }

    public Optional<Period> find(String identifier) {
        Matcher parts = IDENTIFIER.matcher(identifier);
        if (!parts.matches()) {
            return Optional.empty();
        }
        LocalDate newYear = LocalDate.of(Integer.parseInt(parts.group(1)), 1, 1);
        if (parts.group(2) != null) {
            return Optional.of(containing(newYear.withMonth(Integer.parseInt(parts.group(2))), PeriodLevel.MONTH));
        }
        if (parts.group(3) != null) {
            LocalDate inQuarter = newYear.withMonth(3 * Integer.parseInt(parts.group(3)));
            return Optional.of(containing(inQuarter, PeriodLevel.QUARTER));
        }
        return Optional.of(containing(newYear, PeriodLevel.YEAR));
    }

    public Period containing(LocalDate day, PeriodLevel level) {
        int earlierPeriods = (day.getMonthValue() - 1) / level.months();
        LocalDate start = LocalDate.of(day.getYear(), earlierPeriods * level.months() + 1, 1);
        String year = Strings.padStart(Integer.toString(day.getYear()), 4, '0');
        String identifier = switch (level) {
            case MONTH -> year + (day.getMonthValue() < 10 ? "-0" : "-") + day.getMonthValue();
            case QUARTER -> year + "-Q" + (earlierPeriods + 1);
            case YEAR -> year;
        };
        return new Period(identifier, level, start, start.plusMonths(level.months()));
    }

    /** The periods of {@code level} that make up {@code period}, in order; none if that level is coarser. */
    public List<Period> within(Period period, PeriodLevel level) {
        return Stream.iterate(
                        containing(period.start(), level), period::contains, last -> containing(last.end(), level))
                .toList();
    }
}
