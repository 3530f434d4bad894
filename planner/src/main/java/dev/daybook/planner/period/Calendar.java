package dev.daybook.planner.period;

import static com.google.common.base.Preconditions.checkArgument;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Divides time into months, quarters and years, and names them. Each period has exactly one spelling. */
public abstract sealed class Calendar permits MonthCalendar, ListedCalendar {
    /** Names its periods {@code 2026-01}, {@code 2026-Q1} and {@code 2026}. */
    @SuppressWarnings("ClassInitializationDeadlock") // only this class makes instances of its subclasses
    public static final Calendar GREGORIAN = new MonthCalendar("gregorian", 1, "");

    /** Gregorian under another id, by which {@link Calendars#ANY_PERIOD} is told from a real period. */
    static final Calendar STAND_IN = standIn();

    private final String id;

    /** A period as a calendar lists it. */
    public record Entry(String identifier, PeriodLevel level, LocalDate firstDay, LocalDate lastDay) {}

    Calendar(String id) {
        this.id = id;
    }

    /** Names its periods {@code FY2027-P01}, {@code FY2027-Q1} and {@code FY2027}, for the year in which they end. */
    public static Calendar fiscal(String id, int yearStartMonth, String prefix) {
        checkArgument(!prefix.isEmpty(), "no prefix");
        return new MonthCalendar(id, yearStartMonth, prefix);
    }

    /** The entries of each level must follow one another with no gap and no overlap. */
    public static Calendar listed(String id, List<Entry> entries) {
        return new ListedCalendar(id, entries);
    }

    private static Calendar standIn() {
        return new MonthCalendar("", 1, "");
    }

    public final String id() {
        return id;
    }

    public abstract Optional<Period> find(String identifier);

    /** The periods of a level that have a day from {@code start} up to but not including {@code end}, in order. */
    public abstract List<Period> overlapping(LocalDate start, LocalDate end, PeriodLevel level);

    /** A regular expression that every identifier matches. */
    abstract String identifierPattern();

    /** How its periods are written, as a sentence. */
    abstract String usage();

    /** The period with this identifier, or an {@code INVALID_PERIOD} fault. */
    public final Period parse(String identifier) {
        return find(identifier).orElseThrow(() -> invalid("\"" + identifier + "\" is not a period", usage()));
    }

    /** Empty if the calendar lists no such period. */
    public final Optional<Period> containing(LocalDate day, PeriodLevel level) {
        return overlapping(day, day.plusDays(1), level).stream().findFirst();
    }

    /** The periods of {@code level} that lie wholly inside {@code period}, in order; none if that level is coarser. */
    public final List<Period> within(Period period, PeriodLevel level) {
        return overlapping(period.start(), period.end(), level).stream()
                .filter(period::contains)
                .toList();
    }

    /** The period of the same level that ends where this one starts; empty before the calendar's first. */
    public final Optional<Period> previous(Period period) {
        return containing(period.start().minusDays(1), period.level());
    }

    /** From one period to another of the same calendar and level, both included; else {@code INVALID_PERIOD}. */
    public final List<Period> range(Period first, Period last) {
        String range = "the range " + first + ".." + last;
        if (!first.calendar().equals(this) || !last.calendar().equals(this) || first.level() != last.level()) {
            throw invalid(
                    range + " has ends of different kinds", "Give two months, quarters or years of one calendar.");
        }
        if (last.start().isBefore(first.start())) {
            throw invalid(range + " runs backwards", "Write " + last + ".." + first + ".");
        }
        return overlapping(first.start(), last.end(), first.level());
    }

    /**
     * The days from the start of a period's year to the period's end, under the period's own name, to be divided with
     * {@link PeriodScheme#divide}. Throws {@code INVALID_PERIOD} if the calendar lists no year around the period.
     */
    public final Period yearToDate(Period period) {
        Period year = containing(period.start(), PeriodLevel.YEAR)
                .filter(found -> found.contains(period))
                .orElseThrow(() -> invalid(
                        "calendar \"" + id + "\" has no year that " + period + " is part of",
                        "List one among its periods, with level: year."));
        return new Period(period.identifier(), period.level(), year.start(), period.end(), this);
    }

    static DaybookException invalid(String message, String hint) {
        return Fault.of(ErrorCode.INVALID_PERIOD, message).withHint(hint).toException();
    }

    /** Definitions are read afresh for each run, and a calendar stays the same one. */
    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Calendar that && id.equals(that.id);
    }

    @Override
    public final int hashCode() {
        return id.hashCode();
    }

    @Override
    public final String toString() {
        return id;
    }
}
