package dev.daybook.engine.flow;

import dev.daybook.adapters.io.StoredChunk;
import dev.daybook.adapters.vector.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The announcement that the next rows are exactly those of one stored split, in order. An output can then copy the
 * columns that reach it untouched, and a scan need not decode those that nothing else reads.
 *
 * @param chunks the stored form of some columns, by position
 */
public record StoredRows(long count, Map<Integer, StoredChunk> chunks) {
    /**
     * Passes the announcement through an operator that keeps every row.
     *
     * @param origins for each of its result's columns, the input column that it repeats, or -1
     * @return the input columns whose values are not needed downstream
     */
    public ImmutableBitSet passTo(Operator.Receiver next, List<Integer> origins) {
        Map<Integer, StoredChunk> passed = new HashMap<>();
        for (int column = 0; column < origins.size(); column++) {
            StoredChunk chunk = chunks.get(origins.get(column));
            if (chunk != null) {
                passed.put(column, chunk);
            }
        }
        ImmutableBitSet spared = passed.isEmpty() ? ImmutableBitSet.of() : next.announce(new StoredRows(count, passed));
        ImmutableBitSet.Builder unneeded = ImmutableBitSet.builder().addAll(chunks.keySet());
        passed.keySet().stream()
                .filter(column -> !spared.get(column))
                .forEach(column -> unneeded.clear(origins.get(column)));
        return unneeded.build();
    }

    /**
     * A receiver for an operator that keeps every row, and that passes announcements on.
     *
     * @param read the input columns that the operator itself looks at
     */
    public static Operator.Receiver passing(
            Operator.Receiver work, Operator.Receiver next, List<Integer> origins, ImmutableBitSet read) {
        return new Operator.Receiver() {
            @Override
            public void accept(Batch batch) {
                work.accept(batch);
            }

            @Override
            public ImmutableBitSet announce(StoredRows rows) {
                return rows.passTo(next, origins).except(read);
            }
        };
    }
}
