package dev.daybook.engine.key;

import dev.daybook.adapters.vector.Batch;
import java.util.function.Function;

/** Distinct keys, numbered from 0. */
public interface KeySet {
    int size();

    /** Gives each row's number, or -1. Once nothing more is added, many threads may each use one of their own. */
    Function<Batch, int[]> finder();
}
