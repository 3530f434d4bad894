package dev.daybook.engine.scan;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.flow.Sieve;
import java.util.List;
import java.util.function.Function;

/** Applies a sieve to one split, for as long as it drops enough rows to pay for itself. */
final class Sifting {
    private static final int TRIAL_ROWS = 4 * Batch.TARGET_SIZE;

    private final int column;
    private final Function<Batch, int[]> finder;
    private long seen;
    private long kept;

    Sifting(Sieve sieve) {
        column = sieve.column();
        finder = sieve.finders().get();
    }

    int column() {
        return column;
    }

    boolean pays() {
        return seen < TRIAL_ROWS || kept < seen / 2;
    }

    int[] select(Vector keys) {
        int[] rows = Gather.notNegative(finder.apply(new Batch(keys.size(), List.of(keys))));
        seen += keys.size();
        kept += rows.length;
        return rows;
    }
}
