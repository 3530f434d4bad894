package dev.daybook.trace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.daybook.catalog.RunDetails;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.explain.Step;
import dev.daybook.planner.definition.Allocate;
import dev.daybook.planner.definition.Append;
import dev.daybook.planner.definition.Copy;
import dev.daybook.planner.definition.Join;
import dev.daybook.planner.definition.Operation;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Summarize;
import dev.daybook.planner.definition.Update;
import dev.daybook.planner.lowering.DatasetRead;
import dev.daybook.planner.lowering.Note;
import dev.daybook.planner.lowering.TraceLowering;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.type.Values;
import dev.daybook.rules.Optimizer;
import dev.daybook.run.Fetcher;
import dev.daybook.run.Replay;
import dev.daybook.source.RowPlace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads histories off noted rows, from the last operation back, and asks for the rows behind summaries. */
final class Historian {
    private final Project project;
    private final TraceLowering lowering;
    private final Map<Integer, RunDetails.Written> outputs;
    private final Optimizer optimizer;
    private final Fetcher fetcher;
    private final int sources;
    private final Map<Basis, List<@Nullable Object>> knownParts = new HashMap<>();

    /** All rows that an allocation finds with these values are split alike. */
    private record Basis(int operation, Map<String, @Nullable Object> values) {}

    Historian(Replay replay, TraceLowering lowering, TraceRequest request) {
        this.project = replay.project();
        this.lowering = lowering;
        this.outputs = replay.outputs();
        this.optimizer = new Optimizer(replay.algebra());
        this.fetcher = new Fetcher(replay.algebra().expressions(), request.run().threads());
        this.sources = request.sources();
    }

    List<NotedRow> fetch(Plan plan, long count) {
        return count == 0
                ? List.of()
                : fetcher.first(optimizer.optimizeUnchecked(plan), count).stream()
                        .map(row -> new NotedRow(Fetcher.columns(plan), row, lowering))
                        .toList();
    }

    /** Of a row as the last operation left it. */
    History history(NotedRow row) {
        return history(row, project.operations().size(), row.deletedBy().orElse(-1));
    }

    private History history(NotedRow row, int last, int deletedBy) {
        Map<String, Object> values = row.present();
        Deque<Event> events = new ArrayDeque<>();
        for (int number = last; ; number--) {
            Step step = Step.of(project, number);
            if (number == deletedBy) {
                events.addFirst(new Event.Deleted(step));
            }
            if (number == 0) {
                events.addFirst(new Event.Loaded(step, stored(row, read(0, 0), ""), row.present(), List.of()));
                break;
            }
            Operation operation = project.operations().get(number - 1);
            if (row.was(number, Note.Kind.SELECTED)) {
                events.addFirst(selection(row, operation, step));
            } else if (row.was(number, Note.Kind.AFFECTED) && operation instanceof Update update) {
                events.addFirst(new Event.Updated(step, row.undo(update), matches(row, number, update.joins())));
            } else if (row.was(number, Note.Kind.AFFECTED)) {
                events.addFirst(creation(row, operation, step));
                break;
            }
        }
        return new History(List.copyOf(events), values);
    }

    private Event selection(NotedRow row, Operation operation, Step step) {
        if (operation instanceof Summarize) {
            return new Event.Counted(step, row.notes(step.number(), Note.Kind.FIELD, ""));
        }
        RunDetails.Written output = requireNonNull(outputs.get(step.number()));
        return new Event.Written(step, output.destination(), output.dataset(), output.version());
    }

    private Event creation(NotedRow row, Operation operation, Step step) {
        int number = step.number();
        Map<String, Object> values = row.present();
        List<Event.Change> changes = row.undo(operation);
        if (operation instanceof Copy copy) {
            return new Event.Copied(
                    step, changes, matches(row, number, copy.change().joins()), history(row, number - 1, -1));
        } else if (operation instanceof Allocate allocate) {
            List<@Nullable Object> parts = parts(row, number);
            return new Event.Allocated(
                    step,
                    changes,
                    matches(row, number, List.of(allocate.to())).get(0),
                    Values.toDecimal(requireNonNull(row.note(number, Note.Kind.WEIGHT, ""))),
                    Values.toDecimal(requireNonNull(parts.get(1))),
                    (Long) requireNonNull(parts.get(0)),
                    history(row, number - 1, -1));
        } else if (operation instanceof Append append && append.aggregation() == null) {
            return new Event.Loaded(step, stored(row, read(number, 0), ""), values, changes);
        }
        return summary(row, step, operation instanceof Append ? read(number, 0) : null, changes);
    }

    private List<@Nullable Object> parts(NotedRow original, int operation) {
        Map<String, @Nullable Object> values = new HashMap<>();
        lowering.basisOfParts(operation)
                .forEach(name -> values.put(name, original.values().get(name)));
        return knownParts.computeIfAbsent(
                new Basis(operation, values),
                basis -> fetcher.first(optimizer.optimizeUnchecked(lowering.parts(operation, values)), 1)
                        .get(0));
    }

    private Event summary(NotedRow row, Step step, @Nullable DatasetRead read, List<Event.Change> computed) {
        int number = step.number();
        Map<String, @Nullable Object> key = row.notes(number, Note.Kind.KEY, "");
        long count = (Long) requireNonNull(row.note(number, Note.Kind.COUNT, ""));
        List<History> members = new ArrayList<>();
        for (NotedRow member : fetch(lowering.members(number, key), Math.min(count, sources))) {
            Map<String, Object> values = member.present();
            members.add(
                    read == null
                            ? history(member, number - 1, -1)
                            : new History(
                                    List.of(new Event.Loaded(step, stored(member, read, ""), values, List.of())),
                                    values));
        }
        return new Event.Summarized(
                step,
                read == null ? null : read.dataset().id().value(),
                key,
                count,
                row.notes(number, Note.Kind.TOTAL, ""),
                computed,
                members);
    }

    private List<Event.Match> matches(NotedRow row, int operation, List<Join> joins) {
        List<Event.Match> matches = new ArrayList<>();
        for (Join join : joins) {
            String alias = join.alias().value();
            boolean single = row.note(operation, Note.Kind.POSITION, alias) != null;
            long rows = single ? 1 : (Long) requireNonNullElse(row.note(operation, Note.Kind.COUNT, alias), 0L);
            Map<String, @Nullable Object> values = row.notes(operation, Note.Kind.KEY, alias);
            values.putAll(row.notes(operation, Note.Kind.FIELD, alias));
            matches.add(new Event.Match(
                    alias,
                    join.source().datasetId().value(),
                    single ? stored(row, read(operation, matches.size()), alias) : null,
                    rows,
                    rows == 0 ? Map.of() : values));
        }
        return matches;
    }

    private static Event.StoredRow stored(NotedRow row, DatasetRead read, String alias) {
        long position = (Long) requireNonNull(row.note(read.operation(), Note.Kind.POSITION, alias));
        RowPlace place = RowPlace.of((StoredTable) read.table(), position);
        return new Event.StoredRow(
                read.dataset().id().value(),
                read.dataset().isRegistered() ? read.dataset().version() : null,
                place.file(),
                place.row(),
                row.notes(read.operation(), Note.Kind.KEY, alias));
    }

    /** An operation's references are read in the order in which they are written. */
    private DatasetRead read(int operation, int index) {
        return lowering.reads().stream()
                .filter(read -> read.operation() == operation)
                .toList()
                .get(index);
    }
}
