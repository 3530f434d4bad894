package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.FlatVector;
import java.util.Arrays;

/** A dictionary of text or binary values, in a hash table with open addressing. */
final class BytesDictionary implements DictionaryBuilder {
    private static final int SLOTS_PER_ENTRY = 4;

    private final ByteSink bytes = new ByteSink();
    private int[] starts = new int[16];
    private int[] lengths = new int[starts.length];
    private long[] hashes = new long[starts.length];
    private int size;

    /** Ids plus one; zero is an empty slot. */
    private int[] slots = new int[starts.length * SLOTS_PER_ENTRY];

    @Override
    public int add(FlatVector values, int row) {
        BytesVector slices = (BytesVector) values;
        return idOf(slices.data(), slices.starts()[row], slices.lengths()[row]);
    }

    @Override
    public void addAll(FlatVector values, int[] ids, int offset) {
        for (int row = 0, count = values.size(); row < count; row++) {
            ids[offset + row] = add(values, row);
        }
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public long byteSize() {
        return bytes.size() + (long) size * Integer.BYTES;
    }

    @Override
    public FlatVector toVector() {
        return new BytesVector(bytes.data(), Arrays.copyOf(starts, size), Arrays.copyOf(lengths, size), null);
    }

    /** No two values of the same length have the same hash if they fit a word, so those need no comparing. */
    private static long hash(byte[] data, int start, int length) {
        long hash = length;
        int at = 0;
        for (; at < length - Long.BYTES; at += Long.BYTES) {
            hash = Long.rotateLeft((hash ^ Words.getLong(data, start + at)) * HASH_MULTIPLIER, 29);
        }
        return (hash ^ Words.head(data, start + at, length - at)) * HASH_MULTIPLIER;
    }

    private int idOf(byte[] data, int start, int length) {
        long hash = hash(data, start, length);
        int mask = slots.length - 1;
        int slot = home(hash);
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            int id = slots[slot] - 1;
            if (hashes[id] == hash
                    && lengths[id] == length
                    && (length <= Long.BYTES
                            || Arrays.equals(
                                    bytes.data(), starts[id], starts[id] + length, data, start, start + length))) {
                return id;
            }
        }
        starts[size] = bytes.size();
        lengths[size] = length;
        hashes[size] = hash;
        bytes.addBytes(data, start, length);
        slots[slot] = ++size;
        if (size == starts.length) {
            grow();
        }
        return size - 1;
    }

    private int home(long hash) {
        return (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1));
    }

    private void grow() {
        starts = Arrays.copyOf(starts, size * 2);
        lengths = Arrays.copyOf(lengths, size * 2);
        hashes = Arrays.copyOf(hashes, size * 2);
        slots = new int[starts.length * SLOTS_PER_ENTRY];
        for (int id = 0; id < size; id++) {
            int slot = home(hashes[id]);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = id + 1;
        }
    }
}
