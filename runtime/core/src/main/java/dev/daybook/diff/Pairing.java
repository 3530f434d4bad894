package dev.daybook.diff;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes the rows that did not cancel, in order of their keys, and pairs them where a key leaves no doubt. */
final class Pairing {
    private final Tally tally;
    private final List<Surplus> held = new ArrayList<>();
    private @Nullable List<@Nullable Object> previous;
    private long added;
    private long removed;

    /** The count is negative for a row that there are fewer of. */
    private record Surplus(List<@Nullable Object> row, long count) {}

    Pairing(Tally tally) {
        this.tally = tally;
    }

    void add(List<@Nullable Object> row, long count) {
        List<@Nullable Object> last = previous;
        if (last != null
                && (tally.key().isEmpty()
                        || !tally.key().stream().allMatch(index -> Tally.same(last.get(index), row.get(index))))) {
            endKey();
        }
        previous = row;
        added += Math.max(0, count);
        removed += Math.max(0, -count);
        held.add(new Surplus(row, count));
        if (added > 1 || removed > 1) {
            release();
        }
    }

    void endKey() {
        if (added == 1 && removed == 1) {
            held.sort(Comparator.comparingLong(Surplus::count));
            List<@Nullable Object> old = held.get(0).row();
            List<@Nullable Object> now = held.get(1).row();
            IntStream.range(0, old.size())
                    .filter(index -> !Tally.same(old.get(index), now.get(index)))
                    .forEach(tally::differs);
            tally.changed(() -> old, () -> now);
            held.clear();
        } else if (added > 0 && removed > 0) {
            tally.ambiguousKey();
        }
        release();
        added = 0;
        removed = 0;
    }

    private void release() {
        for (Surplus surplus : held) {
            if (surplus.count() > 0) {
                tally.added(surplus.count(), surplus::row);
            } else {
                tally.removed(-surplus.count(), surplus::row);
            }
        }
        held.clear();
    }
}
