package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import java.util.Arrays;

/** A dictionary of longs, or of doubles by their bits, in a hash table with open addressing. */
final class NumberDictionary implements DictionaryBuilder {
    /** Few collisions matter more than a small table, as each is a mispredicted branch. */
    private static final int SLOTS_PER_ENTRY = 4;

    private final boolean doubles;
    private long[] keys = new long[16];
    private int size;

    /** Ids plus one; zero is an empty slot. */
    private int[] slots = new int[keys.length * SLOTS_PER_ENTRY];

    NumberDictionary(boolean doubles) {
        this.doubles = doubles;
    }

    @Override
    public int add(FlatVector values, int row) {
        return idOf(
                values instanceof LongVector longs
                        ? longs.values()[row]
                        : Double.doubleToRawLongBits(((DoubleVector) values).values()[row]));
    }

    @Override
    public void addAll(FlatVector values, int[] ids, int offset) {
        if (values instanceof LongVector longs) {
            long[] numbers = longs.values();
            for (int row = 0; row < numbers.length; row++) {
                ids[offset + row] = idOf(numbers[row]);
            }
        } else {
            for (int row = 0; row < values.size(); row++) {
                ids[offset + row] = add(values, row);
            }
        }
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public long byteSize() {
        return (long) size * Long.BYTES;
    }

    @Override
    public FlatVector toVector() {
        if (!doubles) {
            return new LongVector(Arrays.copyOf(keys, size), null);
        }
        double[] values = new double[size];
        Arrays.setAll(values, id -> Double.longBitsToDouble(keys[id]));
        return new DoubleVector(values, null);
    }

    private int idOf(long key) {
        int slot = slotOf(key);
        int id = slots[slot] - 1;
        return id >= 0 ? id : insert(key, slot);
    }

    /** The slot that holds the key, or the empty one where it belongs. */
    private int slotOf(long key) {
        int mask = slots.length - 1;
        int slot = (int) ((key * HASH_MULTIPLIER) >>> Long.numberOfLeadingZeros(mask));
        while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private int insert(long key, int slot) {
        keys[size++] = key;
        slots[slot] = size;
        if (size == keys.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        keys = Arrays.copyOf(keys, size * 2);
        slots = new int[keys.length * SLOTS_PER_ENTRY];
        for (int id = 0; id < size; id++) {
            slots[slotOf(keys[id])] = id + 1;
        }
    }
}
