package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import java.util.List;

/** A node that decides which rows each of its operands is evaluated on. */
abstract class Conditional extends Node {
    private final EntryCache<Outcome> byEntry = new EntryCache<>();

    Conditional(List<Node> operands) {
        super(Cost.CHEAP, operands);
    }

    abstract Outcome computeRows(Evaluation evaluation, int[] rows);

    @Override
    final Outcome compute(Evaluation evaluation, int[] rows) {
        if (column() >= 0 && evaluation.column(column()) instanceof DictionaryVector dictionary) {
            FlatVector entries = dictionary.entries();
            Outcome perEntry = byEntry.get(entries, entries.size(), rows.length, () -> {
                Evaluation inner = evaluation.overEntries(column(), entries);
                return inner.evaluate(this, inner.allRows()).flatten();
            });
            if (perEntry != null) {
                boolean isWhole = rows.length == evaluation.size();
                return isWhole && perEntry.failed() == null && perEntry.values().equals(entries)
                        ? Outcome.of(dictionary)
                        : perEntry.forIds(isWhole ? dictionary.ids() : Gather.ints(dictionary.ids(), rows));
            }
        }
        return computeRows(evaluation, rows);
    }
}
