package dev.daybook.planner.yaml;

import dev.daybook.planner.error.Text;
import dev.daybook.planner.period.Calendar;
import dev.daybook.planner.period.Calendars;
import dev.daybook.planner.period.PeriodLevel;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code calendar} documents, and keeps their identifiers from meaning two things. */
final class CalendarReader {
    private static final List<String> KEYS = List.of("id", "description", "year_start_month", "prefix", "periods");
    private static final List<String> PERIOD_KEYS = List.of("identifier", "level", "start_date", "end_date");
    /** Identifiers become parts of paths, and two dots make a range. */
    private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}\\p{N}_-]+(?:\\.[\\p{L}\\p{N}_-]+)*");

    private static final Pattern PREFIX = Pattern.compile("\\p{L}[\\p{L}_-]*");

    private final List<Calendar> calendars = new ArrayList<>();
    private final List<String> listedSoFar = new ArrayList<>();

    private record Listed(Text name, Calendar.Entry entry) {}

    /** Those without a fault. */
    Calendars calendars() {
        return new Calendars(calendars);
    }

    void read(Value document) {
        Fields fields = document.fields(KEYS);
        Report report = document.report();
        Text id = fields.required("id").text();
        fields.description();
        if (calendars().withId(id.value()).isPresent()) {
            report.reject(id, "has the id of another calendar", "");
        }
        boolean isListed = fields.optional("periods").isPresent();
        if (isListed == fields.optional("year_start_month").isPresent()) {
            document.reject("needs either \"year_start_month\" or \"periods\"", "");
            return;
        }
        (isListed ? listed(id, fields) : fiscal(id, fields))
                .filter(sound -> !report.isSpoiled())
                .ifPresent(calendars::add);
    }

    private Optional<Calendar> fiscal(Text id, Fields fields) {
        Text prefix = fields.optional("prefix").map(Value::text).orElse(new Text("prefix", "FY", id.location()));
        if (!PREFIX.matcher(prefix.value()).matches()) {
            fields.report().reject(prefix, "has a prefix that is not allowed", "Use letters, _ and -.");
            return Optional.empty();
        }
        Optional<Calendar> fiscal = fields.required("year_start_month")
                .number(1, 12)
                .map(month -> Calendar.fiscal(id.value(), month, prefix.value()));
        fiscal.flatMap(calendar -> Stream.concat(listedSoFar.stream(), Stream.of(prefix + "2026"))
                        .filter(identifier -> calendar.find(identifier).isPresent())
                        .flatMap(identifier -> calendars().find(identifier).stream())
                        .findFirst())
                .ifPresent(taken -> fields.report()
                        .reject(
                                id,
                                "has a period " + taken + ", and so has calendar \"" + taken.calendar() + "\"",
                                "Give it a prefix of its own, as in prefix: UK."));
        return fiscal;
    }

    private Optional<Calendar> listed(Text id, Fields fields) {
        Report report = fields.report();
        fields.optional("prefix")
                .ifPresent(prefix -> prefix.reject("has a prefix, which only goes with \"year_start_month\"", ""));
        List<Listed> periods = fields.required("periods").nonEmptyList().stream()
                .flatMap(entry -> period(entry).stream())
                .toList();
        report.requireDistinct(periods.stream().map(Listed::name), "lists the period");
        if (report.isSpoiled()) {
            return Optional.empty();
        }
        checkSuccession(periods, report);
        periods.forEach(period -> checkFree(period, report));
        periods.forEach(period -> listedSoFar.add(period.name().value()));
        return Optional.of(
                Calendar.listed(id.value(), periods.stream().map(Listed::entry).toList()));
    }

    private static Optional<Listed> period(Value value) {
        Fields fields = value.fields(PERIOD_KEYS);
        Text name = fields.required("identifier").text();
        if (!name.value().isEmpty() && !IDENTIFIER.matcher(name.value()).matches()) {
            value.report()
                    .reject(
                            name,
                            "has an identifier that is not allowed",
                            "Use letters, digits, _, - and single dots.");
        }
        Optional<PeriodLevel> level = fields.required("level").choice(EnumSet.allOf(PeriodLevel.class));
        Optional<LocalDate> first = date(fields.required("start_date"));
        Optional<LocalDate> last = date(fields.required("end_date"));
        if (level.isEmpty() || first.isEmpty() || last.isEmpty()) {
            return Optional.empty();
        }
        if (last.get().isBefore(first.get())) {
            value.report().reject(name, "has " + name + " end before it starts", "");
        }
        return Optional.of(new Listed(name, new Calendar.Entry(name.value(), level.get(), first.get(), last.get())));
    }

    private static Optional<LocalDate> date(Value value) {
        Text text = value.text();
        try {
            return Optional.of((LocalDate) Conversions.lossless(text.value(), ColumnType.STRING, ColumnType.DATE));
        } catch (ValueException e) {
            if (!text.value().isEmpty()) {
                value.report().reject(text, "needs a date for \"" + value.key() + "\"", "Write it as 2026-01-31.");
            }
            return Optional.empty();
        }
    }

    /** A day in two periods would be counted twice, and a day in none by no run. */
    private static void checkSuccession(List<Listed> periods, Report report) {
        List<Listed> sorted = periods.stream()
                .sorted(Comparator.comparing(
                        Listed::entry,
                        Comparator.comparing(Calendar.Entry::level).thenComparing(Calendar.Entry::firstDay)))
                .toList();
        for (int i = 1; i < sorted.size(); i++) {
            Calendar.Entry before = sorted.get(i - 1).entry();
            Calendar.Entry after = sorted.get(i).entry();
            LocalDate expected = before.lastDay().plusDays(1);
            if (before.level() == after.level() && !after.firstDay().equals(expected)) {
                report.reject(
                        sorted.get(i).name(),
                        (after.firstDay().isBefore(expected) ? "has an overlap: " : "has a gap: ") + before.identifier()
                                + " ends on " + before.lastDay() + ", and " + after.identifier() + " starts on "
                                + after.firstDay(),
                        "An end_date is the period's last day, and the next " + after.level()
                                + " starts the day after.");
            }
        }
    }

    private void checkFree(Listed period, Report report) {
        Calendar.Entry entry = period.entry();
        calendars()
                .find(entry.identifier())
                .filter(taken -> taken.level() != entry.level()
                        || !taken.start().equals(entry.firstDay())
                        || !taken.lastDay().equals(entry.lastDay()))
                .ifPresent(taken -> report.reject(
                        period.name(),
                        "lists " + taken + ", which is the " + taken.level() + " from " + taken.start() + " to "
                                + taken.lastDay() + " in calendar \"" + taken.calendar() + "\"",
                        "Give it an identifier of its own, such as R" + taken + "."));
    }
}
