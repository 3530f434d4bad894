package dev.daybook.planner.period;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The periods to which a dataset assigns its rows.
 *
 * @param calendar the dataset's own, else the run's; null when there is neither, and each row may use any
 */
public record PeriodScheme(Calendars calendars, @Nullable Calendar calendar, PeriodLevel level) {
    /** The periods that make up a stretch of time exactly; empty if it cuts one, or has days that none covers. */
    public List<Period> divide(Period stretch) {
        List<Period> periods = (calendar == null ? stretch.calendar() : calendar).within(stretch, level);
        boolean exact = !periods.isEmpty()
                && periods.get(0).start().equals(stretch.start())
                && periods.get(periods.size() - 1).end().equals(stretch.end());
        return exact ? periods : List.of();
    }

    /**
     * The period that an identifier stands for. Another calendar's will do if it has the same days as one of these, or
     * lies beyond all of them.
     */
    public Optional<Period> named(String identifier) {
        Optional<Period> found = calendars.find(identifier).filter(period -> period.level() == level);
        if (calendar == null || found.isEmpty()) {
            return found;
        }
        Period period = found.get();
        List<Period> own = calendar.overlapping(period.start(), period.end(), level);
        return own.isEmpty() ? found : own.stream().filter(period::isSameAs).findFirst();
    }

    public Optional<Period> containing(LocalDate day) {
        return requireNonNullElse(calendar, Calendar.GREGORIAN).containing(day, level);
    }

    /** The period of a value of a period column: an identifier, a date or a timestamp. */
    public Optional<Period> of(Object value) {
        return value instanceof String identifier
                ? named(identifier)
                : containing(LocalDate.from((TemporalAccessor) value));
    }

    /** What to do about an identifier that is not {@link #named} here. */
    public String hint(String identifier) {
        Calendar own = requireNonNullElse(calendar, Calendar.GREGORIAN);
        Optional<Period> foreign = calendars.find(identifier).filter(period -> period.level() == level);
        if (foreign.isPresent()) {
            return "It is a " + level + " of calendar \"" + foreign.get().calendar() + "\", whose " + level
                    + "s do not line up with those of \"" + own + "\". Run a period that does not cut it.";
        }
        return own.containing(LocalDate.of(2026, 1, 1), level)
                        .map(example -> "A " + level + " is written as " + example + ".")
                        .orElseGet(own::usage)
                + " The dataset's period_level says which to expect.";
    }
}
