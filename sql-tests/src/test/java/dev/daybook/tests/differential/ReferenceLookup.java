package dev.daybook.tests.differential;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One join of the reference. Rows are bucketed by key only so that large cases finish. */
final class ReferenceLookup {
    private final Step.Lookup lookup;
    private final Expression on;
    private final Evaluator evaluator;
    private final List<Row> rows;
    private final Map<List<@Nullable Object>, List<Row>> buckets = new HashMap<>();

    ReferenceLookup(Step.Lookup lookup, ReferenceRows sources) {
        this.lookup = lookup;
        this.on = lookup.on();
        this.evaluator = sources.evaluator();
        this.rows = sources.read(lookup.source());
        rows.forEach(row -> buckets.computeIfAbsent(key(row::get, Step.Key::right), first -> new ArrayList<>())
                .add(row));
    }

    /** The scope with the match's columns added, or null if the check fails. */
    Evaluator.@Nullable Bindings extend(Evaluator.Bindings left) {
        List<Row> matches = new ArrayList<>();
        boolean failed = false;
        for (Row row : candidates(left)) {
            Object verdict = evaluator.holds(on, with(left, row));
            failed |= verdict instanceof Failure;
            if (verdict.equals(true)) {
                matches.add(row);
            }
        }
        if (matches.size() > 1 || (matches.isEmpty() && lookup.required() && !failed)) {
            evaluator.fail(matches.isEmpty() ? "LOOKUP_MISSED" : "LOOKUP_AMBIGUOUS");
            return null;
        }
        return failed ? null : with(left, matches.isEmpty() ? new Row() : matches.get(0));
    }

    /** The scope with each match in turn. */
    List<Evaluator.Bindings> all(Evaluator.Bindings left) {
        List<Evaluator.Bindings> matches = new ArrayList<>();
        for (Row row : candidates(left)) {
            Object verdict = evaluator.holds(on, with(left, row));
            if (verdict instanceof Failure) {
                throw new Stop(Expected.Ending.UNDECIDED);
            } else if (verdict.equals(true)) {
                matches.add(with(left, row));
            }
        }
        return matches;
    }

    private List<Row> candidates(Evaluator.Bindings left) {
        List<@Nullable Object> key = key(left, Step.Key::left);
        return Failure.among(key) == null ? buckets.getOrDefault(key, List.of()) : rows;
    }

    private Evaluator.Bindings with(Evaluator.Bindings left, Row right) {
        String prefix = lookup.alias() + ".";
        return name -> name.startsWith(prefix) ? right.get(name.substring(prefix.length())) : left.get(name);
    }

    private List<@Nullable Object> key(Evaluator.Bindings scope, Function<Step.Key, Field> side) {
        List<@Nullable Object> values = new ArrayList<>();
        lookup.keys()
                .forEach(key ->
                        values.add(Order.canonical(scope.get(side.apply(key).name()))));
        return values;
    }
}
