package dev.daybook.cli;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.daybook.explain.Step;
import dev.daybook.trace.Event;
import dev.daybook.trace.History;
import dev.daybook.trace.Trace;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A trace as a report: a line for each event, with its details and the rows behind it indented below. */
final class TraceText {
    private static final String DEEPER = "     ";
    private static final String BEHIND = "| ";

    private final PrintWriter out;

    TraceText(PrintWriter out) {
        this.out = out;
    }

    void print(Trace trace) {
        String run = trace.project()
                + (trace.period() == null ? "" : " for " + trace.period())
                + (trace.runId() == null ? "" : ", run " + trace.runId());
        int count = trace.rows().size();
        line(
                count == 0
                        ? "No row of " + run + " meets the condition."
                        : (trace.more() ? "The first " : "") + Subcommand.counted(count, "row") + " of " + run + ".");
        for (int index = 0; index < count; index++) {
            History row = trace.rows().get(index);
            line("");
            line("Row " + (index + 1) + identity(row));
            print(row, "  ", true);
            if (row.events().stream().noneMatch(Event.Written.class::isInstance)) {
                line("  It is in no output.");
            }
        }
        if (trace.more()) {
            line("");
            line("More rows meet the condition. Narrow it, or raise --limit.");
        }
        for (String note : trace.notes()) {
            line("");
            line("Note: " + note);
        }
    }

    private static String identity(History row) {
        Event first = row.events().get(0);
        if (first instanceof Event.Copied copy) {
            return ", a copy" + identity(copy.original());
        } else if (first instanceof Event.Allocated part) {
            return ", a part" + identity(part.original());
        }
        Map<String, @Nullable Object> key =
                first instanceof Event.Loaded loaded ? loaded.source().key() : ((Event.Summarized) first).key();
        return (first instanceof Event.Summarized ? ", a summary" : "")
                + (key.isEmpty() ? "" : ": " + Shown.values(key));
    }

    /** Where the rows behind a row went is beside the point, so only a row that was asked for says. */
    private void print(History row, String indent, boolean asked) {
        for (Event event : row.events()) {
            if (asked || !(event instanceof Event.Written || event instanceof Event.Counted)) {
                Step step = event.operation();
                String title = step.number() == 0 ? "Input" : step.title();
                line(indent + title + ": " + headline(event));
                details(event, indent + DEEPER);
            }
        }
    }

    private static String headline(Event event) {
        String selector = event.operation().selector();
        String because = selector == null ? "" : ", because " + Shown.expression(selector);
        if (event instanceof Event.Loaded loaded) {
            return "read from " + place(loaded.source());
        } else if (event instanceof Event.Summarized summary) {
            return "made from " + Subcommand.counted(summary.rows(), "row")
                    + (summary.dataset() == null ? "" : " of " + summary.dataset())
                    + (selector == null ? "" : " where " + Shown.expression(selector));
        } else if (event instanceof Event.Copied) {
            return "made as a copy" + because;
        } else if (event instanceof Event.Allocated part) {
            return "made as "
                    + (part.parts() == 1 ? "the only part" : "one of " + Subcommand.counted(part.parts(), "part"))
                    + ", with a weight of " + Shown.value(part.weight()) + " out of " + Shown.value(part.totalWeight());
        } else if (event instanceof Event.Updated) {
            return "updated" + because;
        } else if (event instanceof Event.Counted counted) {
            return "counted in the summary" + (counted.key().isEmpty() ? "" : " for " + Shown.values(counted.key()));
        } else if (event instanceof Event.Written written) {
            String dataset =
                    written.dataset() == null ? null : "dataset " + versioned(written.dataset(), written.version());
            return "written to " + Joiner.on(" and ").skipNulls().join(written.destination(), dataset);
        }
        return switch (event.operation().type()) {
            case "input" -> "already deleted there";
            case "allocate" -> "replaced by its parts" + because;
            case "aggregate" -> "replaced by that summary";
            default -> "deleted" + because;
        };
    }

    private void details(Event event, String indent) {
        if (event instanceof Event.Loaded loaded) {
            List<String> computed = Lists.transform(loaded.computed(), Event.Change::column);
            Shown.wrapped(out, indent, Maps.filterKeys(loaded.values(), name -> !computed.contains(name)));
            changes(loaded.computed(), List.of(), indent);
        } else if (event instanceof Event.Summarized summary) {
            Shown.wrapped(out, indent, summary.key());
            changes(summary.computed(), List.of(), indent);
            Set<String> said =
                    summary.computed().stream().map(Event.Change::expression).collect(Collectors.toSet());
            Shown.wrapped(out, indent, Maps.filterKeys(summary.totals(), label -> !said.contains(label)));
            sources(summary, indent);
        } else if (event instanceof Event.Copied copy) {
            changes(copy.changes(), copy.lookups(), indent);
            behind("The original", copy.original(), indent);
        } else if (event instanceof Event.Allocated part) {
            changes(part.changes(), List.of(part.driver()), indent);
            behind("The row that was split", part.original(), indent);
        } else if (event instanceof Event.Updated update) {
            changes(update.changes(), update.lookups(), indent);
        }
    }

    private void sources(Event.Summarized summary, String indent) {
        int shown = summary.sources().size();
        for (int index = 0; index < shown; index++) {
            behind(
                    String.format(Locale.ROOT, "Source %d of %,d", index + 1, summary.rows()),
                    summary.sources().get(index),
                    indent);
        }
        if (shown > 0 && shown < summary.rows()) {
            line(indent + "... and " + Subcommand.counted(summary.rows() - shown, "more row") + ", which --sources "
                    + summary.rows() + " would show");
        }
    }

    private void behind(String heading, History row, String indent) {
        line(indent + heading + identity(row));
        print(row, indent + BEHIND, false);
    }

    private void changes(List<Event.Change> changes, List<Event.Match> lookups, String indent) {
        for (Event.Change change : changes) {
            String after = Shown.value(change.after());
            String expression = Shown.expression(change.expression());
            String values = change.before() == null
                    ? after
                    : change.before().equals(change.after())
                            ? "still " + after
                            : Shown.value(change.before()) + " -> " + after;
            line(indent + change.column() + ": " + values + (expression.equals(after) ? "" : "  = " + expression));
        }
        for (Event.Match match : lookups) {
            String found = match.source() != null
                    ? place(match.source())
                    : match.rows() == 0
                            ? "no match in " + match.dataset()
                            : Subcommand.counted(match.rows(), "row") + " of " + match.dataset();
            line(indent + "using " + match.alias() + ": " + found);
            Shown.wrapped(out, indent + "  ", match.values());
        }
    }

    private static String place(Event.StoredRow row) {
        String number = row.row() == null ? "" : String.format(Locale.ROOT, "row %,d of ", row.row());
        return versioned(row.dataset(), row.version()) + " (" + number + row.file() + ")";
    }

    private static String versioned(String dataset, @Nullable Integer version) {
        return version == null ? dataset : dataset + "@" + version;
    }

    private void line(String text) {
        Shown.line(out, text);
    }
}
