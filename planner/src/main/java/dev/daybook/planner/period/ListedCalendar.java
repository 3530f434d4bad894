package dev.daybook.planner.period;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A calendar that has the periods that it lists, and no others. */
final class ListedCalendar extends Calendar {
    private final Map<String, Period> periods = new LinkedHashMap<>();

    ListedCalendar(String id, List<Calendar.Entry> entries) {
        super(id);
        entries.stream()
                .sorted(Comparator.comparing(Calendar.Entry::level).thenComparing(Calendar.Entry::firstDay))
                .forEachOrdered(entry -> periods.put(
                        entry.identifier(),
                        new Period(
                                entry.identifier(),
                                entry.level(),
                                entry.firstDay(),
                                entry.lastDay().plusDays(1),
                                this)));
    }

    @Override
    public Optional<Period> find(String identifier) {
        return Optional.ofNullable(periods.get(identifier));
    }

    @Override
    public List<Period> overlapping(LocalDate start, LocalDate end, PeriodLevel level) {
        return periods.values().stream()
                .filter(period -> period.level() == level
                        && period.start().isBefore(end)
                        && period.end().isAfter(start))
                .toList();
    }

    @Override
    String identifierPattern() {
        return periods.keySet().stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(joining("|"));
    }

    @Override
    String usage() {
        return periods.values().stream()
                .collect(Collectors.groupingBy(Period::level, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(level -> level.get(0) + (level.size() == 1 ? "" : " to " + level.get(level.size() - 1)))
                .collect(joining(", ", "Calendar \"" + id() + "\" lists ", "."));
    }
}
