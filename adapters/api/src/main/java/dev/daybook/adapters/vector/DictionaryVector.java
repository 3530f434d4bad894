package dev.daybook.adapters.vector;

/**
 * Rows as positions in a list of entries. A NULL row points at a NULL entry; entries may repeat or go unused.
 *
 * <p>Successive batches share the same {@code entries} object for as long as they can, so work done once for each
 * entry may be remembered by that object's identity.
 */
public record DictionaryVector(int[] ids, FlatVector entries) implements Vector {
    @Override
    public int size() {
        return ids.length;
    }

    @Override
    public boolean isNull(int row) {
        return entries.isNull(ids[row]);
    }

    @Override
    public DictionaryVector take(int[] rows) {
        return new DictionaryVector(Gather.ints(ids, rows), entries);
    }

    @Override
    public FlatVector flatten() {
        return entries.take(ids);
    }

    @Override
    public boolean mayHaveNulls() {
        return entries.mayHaveNulls();
    }
}
