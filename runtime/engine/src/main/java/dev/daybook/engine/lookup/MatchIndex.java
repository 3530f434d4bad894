package dev.daybook.engine.lookup;

import com.google.common.base.Suppliers;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.flow.Sieve;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Rows in memory, indexed for finding those that meet a condition with a left row. All threads share it. */
public final class MatchIndex {
    private final Batch rows;
    private final MatchKeys keys;
    private final Supplier<Matcher.Side> unkeyed;
    private final Matcher.Side keyed;

    /**
     * @param condition on {@code leftWidth} left columns followed by those of the rows
     * @param inOrder whether a row's matches must come in the rows' order, at the price of an index on ranges
     */
    public MatchIndex(
            Batch rows, RexNode condition, int leftWidth, boolean inOrder, Site site, Expressions expressions) {
        this.rows = rows;
        keys = MatchKeys.of(condition, leftWidth, site, expressions);
        Optional<MatchRange> range =
                inOrder ? Optional.empty() : MatchRange.of(keys.rest(), leftWidth, site, expressions);
        unkeyed = Suppliers.memoize(() -> new Matcher.Side(
                rows, new MatchKeys(List.of(), List.of(), ImmutableBitSet.of(), condition), Optional.empty()));
        keyed = index(rows, keys, range, unkeyed);
    }

    private static Matcher.Side index(
            Batch rows, MatchKeys keys, Optional<MatchRange> range, Supplier<Matcher.Side> unkeyed) {
        try {
            return new Matcher.Side(rows, keys, range);
        } catch (DaybookException e) {
            return unkeyed.get();
        }
    }

    /** One thread's way to find matches. */
    public Matcher matcher() {
        return new Matcher(keyed, unkeyed);
    }

    /** Whether the condition is nothing but keys. */
    public boolean isSettledByKeys() {
        return keyed.isSettledByKeys();
    }

    /** Whether the keys alone show that no row has two matches. */
    public boolean isUnique() {
        return keyed.isSettledByKeys() && keyed.index().isUnique();
    }

    /** The values of one of the {@link MatchKeys}, for a table's column; empty if they cannot all be computed. */
    public Optional<Sieve> sieve(int key, int column) {
        if (!keyed.hasKeys()) {
            return Optional.empty();
        }
        KeyIndex index = keys.right().size() == 1
                ? keyed.index()
                : new KeyIndex(rows, List.of(keys.right().get(key)), ImmutableBitSet.of());
        return Optional.of(new Sieve(column, index.statistics(), index::finder));
    }
}
