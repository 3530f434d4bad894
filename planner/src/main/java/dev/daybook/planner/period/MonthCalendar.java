package dev.daybook.planner.period;

import com.google.common.base.Strings;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A calendar of whole months. With no prefix it has the Gregorian spellings. */
final class MonthCalendar extends Calendar {
    private static final int LAST_YEAR = 9999;

    private final int yearStartMonth;
    private final String prefix;
    private final String monthMark;
    private final Pattern identifiers;

    MonthCalendar(String id, int yearStartMonth, String prefix) {
        super(id);
        this.yearStartMonth = yearStartMonth;
        this.prefix = prefix;
        this.monthMark = prefix.isEmpty() ? "-" : "-P";
        this.identifiers =
                Pattern.compile(Pattern.quote(prefix) + "([0-9]{4})(?:" + monthMark + "(0[1-9]|1[0-2])|-Q([1-4]))?");
    }

    @Override
    public Optional<Period> find(String identifier) {
        Matcher parts = identifiers.matcher(identifier);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return Optional.of(named(parts)).filter(MonthCalendar::hasDates);
    }

    private Period named(Matcher parts) {
        int year = Integer.parseInt(parts.group(1));
        if (parts.group(2) != null) {
            return period(year, PeriodLevel.MONTH, Integer.parseInt(parts.group(2)));
        }
        if (parts.group(3) != null) {
            return period(year, PeriodLevel.QUARTER, Integer.parseInt(parts.group(3)));
        }
        return period(year, PeriodLevel.YEAR, 1);
    }

    /** SQL has no date before the year 1. */
    private static boolean hasDates(Period period) {
        return period.start().getYear() >= 1;
    }

    @Override
    public List<Period> overlapping(LocalDate start, LocalDate end, PeriodLevel level) {
        List<Period> periods = new ArrayList<>();
        LocalDate day = start;
        while (day.isBefore(end)) {
            LocalDate shifted = day.plusMonths(monthsAhead());
            if (shifted.getYear() < 0 || shifted.getYear() > LAST_YEAR) {
                break;
            }
            Period period = period(shifted.getYear(), level, (shifted.getMonthValue() - 1) / level.months() + 1);
            if (hasDates(period)) {
                periods.add(period);
            }
            day = period.end();
        }
        return List.copyOf(periods);
    }

    /** By how much a year starts before the January of the year that it is named for. */
    private int monthsAhead() {
        return (13 - yearStartMonth) % 12;
    }

    private Period period(int year, PeriodLevel level, int number) {
        LocalDate start =
                LocalDate.of(year, (number - 1) * level.months() + 1, 1).minusMonths(monthsAhead());
        String part = switch (level) {
            case MONTH -> monthMark + (number < 10 ? "0" : "") + number;
            case QUARTER -> "-Q" + number;
            case YEAR -> "";
        };
        String identifier = prefix + Strings.padStart(Integer.toString(year), 4, '0') + part;
        return new Period(identifier, level, start, start.plusMonths(level.months()), this);
    }

    @Override
    String identifierPattern() {
        return identifiers.pattern();
    }

    @Override
    String usage() {
        return (prefix.isEmpty() ? "Write" : "In calendar \"" + id() + "\", write") + " a month as "
                + period(2026, PeriodLevel.MONTH, 1) + ", a quarter as " + period(2026, PeriodLevel.QUARTER, 1)
                + ", or a year as " + period(2026, PeriodLevel.YEAR, 1) + ".";
    }
}
