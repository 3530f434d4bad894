package dev.daybook.planner.period;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The calendars of a workspace. Among them, an identifier stands for one range of days. */
public final class Calendars {
    public static final Calendars GREGORIAN_ONLY = new Calendars(List.of());

    /** Stands in for the run's period where only faults matter. It suits datasets of every calendar and level. */
    public static final Period ANY_PERIOD = Calendar.STAND_IN.parse("2000");

    private final List<Calendar> all;

    /** A listed period that is also a Gregorian one belongs to the calendar that lists it. */
    public Calendars(List<Calendar> declared) {
        all = Stream.concat(declared.stream(), Stream.of(Calendar.GREGORIAN)).toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Calendars that && all.equals(that.all);
    }

    @Override
    public int hashCode() {
        return all.hashCode();
    }

    public List<String> ids() {
        return all.stream().map(Calendar::id).toList();
    }

    public Optional<Calendar> withId(String id) {
        return all.stream().filter(calendar -> calendar.id().equals(id)).findFirst();
    }

    public Optional<Period> find(String identifier) {
        return all.stream()
                .flatMap(calendar -> calendar.find(identifier).stream())
                .findFirst();
    }

    /** The period with this identifier, or an {@code INVALID_PERIOD} fault. */
    public Period parse(String identifier) {
        return find(identifier)
                .orElseThrow(() -> Calendar.invalid(
                        "\"" + identifier + "\" is not a period",
                        Lists.reverse(all).stream().map(Calendar::usage).collect(joining("\n"))));
    }

    /** The periods from one identifier to another, both included, or an {@code INVALID_PERIOD} fault. */
    public List<Period> range(String first, String last) {
        Calendar calendar = all.stream()
                .filter(each -> each.find(first).isPresent() && each.find(last).isPresent())
                .findFirst()
                .orElseGet(() -> parse(first).calendar());
        return calendar.range(calendar.parse(first), calendar.find(last).orElseGet(() -> parse(last)));
    }

    /** The periods of every calendar and level that share a day with this one. */
    public List<Period> overlapping(Period period) {
        return all.stream()
                .flatMap(calendar -> Arrays.stream(PeriodLevel.values())
                        .flatMap(level -> calendar.overlapping(period.start(), period.end(), level).stream()))
                .toList();
    }

    /** The identifiers of every calendar and level whose periods lie wholly inside this one, its own first. */
    public List<String> identifiersWithin(Period period) {
        return identifiers(period, period::contains);
    }

    /** What the calendars call this period: {@code FY2027-P01} may also be {@code 2026-04}. */
    public List<String> spellings(Period period) {
        return identifiers(period, period::isSameAs);
    }

    private List<String> identifiers(Period period, Predicate<Period> wanted) {
        return Stream.concat(Stream.of(period), overlapping(period).stream().filter(wanted))
                .map(Period::identifier)
                .distinct()
                .toList();
    }

    /** A regular expression that every identifier matches. */
    public String identifierPattern() {
        return all.stream().map(Calendar::identifierPattern).collect(joining("|"));
    }
}
