package dev.daybook.engine.flow;

import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.vector.Batch;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The keys of a join's build side, by which a scan may drop rows that would find no match. It is free to keep them.
 *
 * @param column among the table's columns
 * @param finders each gives one thread a negative number for every row whose value is not a key
 */
public record Sieve(int column, ColumnStatistics keys, Supplier<Function<Batch, int[]>> finders) {}
