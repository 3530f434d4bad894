package dev.daybook.engine.key;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Numbers distinct longs from 0, in order of arrival. Keys that lie close together index an array; others are hashed. */
final class LongIndex {
    private static final long SMALL_SPAN = 1 << 15;
    private static final long MAX_SPAN = 1 << 26;
    private static final int MAX_SPARSENESS = 8;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private static final int CACHED_LONGS = 1 << 17;

    @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the loads
    private long touched;

    private long[] keys = new long[8];
    private int size;
    private final BitSet keyless = new BitSet();
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    // Both layouts hold a code plus one, so that zero is free. A slot is a key and then its code.
    private int[] direct = {};
    private long base;
    private long @Nullable [] slots;
    private int shift;

    int size() {
        return size;
    }

    long bytes() {
        return (long) Integer.BYTES * direct.length
                + Long.BYTES * ((long) keys.length + (slots == null ? 0 : slots.length));
    }

    /** The keys by code. */
    long[] keys() {
        return Arrays.copyOf(keys, size);
    }

    /** The key's code, or -1. */
    int find(long key) {
        long[] table = slots;
        if (table == null) {
            long offset = key - base;
            return offset >= 0 && offset < direct.length ? direct[(int) offset] - 1 : -1;
        }
        return (int) table[slotOf(table, key) + 1] - 1;
    }

    /** Loads that depend on nothing miss the cache side by side, where a search waits for each before it branches. */
    void touch(long[] sought) {
        long[] table = slots;
        if (table != null && table.length > CACHED_LONGS) {
            long seen = 0;
            for (long key : sought) {
                seen |= table[home(key)];
            }
            touched = seen;
        }
    }

    int add(long key) {
        int code = find(key);
        return code >= 0 ? code : insert(key);
    }

    /** Takes the next code for something that is not a long. */
    int reserve() {
        keyless.set(size);
        return append(0);
    }

    private int insert(long key) {
        int code = append(key);
        min = Math.min(min, key);
        max = Math.max(max, key);
        long offset = key - base;
        boolean fits = slots == null ? offset >= 0 && offset < direct.length : size < slots.length / 3;
        if (fits) {
            place(code);
        } else {
            layOut();
        }
        return code;
    }

    private int append(long key) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, Capacity.doubled(size));
        }
        keys[size] = key;
        return size++;
    }

    private void layOut() {
        long span = max - min;
        if (span >= 0 && span < Math.min(MAX_SPAN, Math.max(SMALL_SPAN, (long) MAX_SPARSENESS * size))) {
            slots = null;
            direct = new int[(int) span * 2 + 16];
            base = min - span / 2 - 4;
        } else {
            int capacity = Capacity.doubled(Integer.highestOneBit(size + size / 2 + 8));
            direct = new int[0];
            slots = new long[Capacity.doubled(capacity)];
            shift = Long.numberOfLeadingZeros(capacity - 1L);
        }
        for (int code = 0; code < size; code++) {
            if (!keyless.get(code)) {
                place(code);
            }
        }
    }

    private void place(int code) {
        long key = keys[code];
        long[] table = slots;
        if (table == null) {
            direct[(int) (key - base)] = code + 1;
        } else {
            int slot = slotOf(table, key);
            table[slot] = key;
            table[slot + 1] = code + 1L;
        }
    }

    private int home(long key) {
        long mixed = key * GOLDEN_RATIO;
        return (int) (((mixed ^ (mixed >>> 32)) * GOLDEN_RATIO) >>> shift) * 2;
    }

    private int slotOf(long[] table, long key) {
        int slot = home(key);
        while (table[slot + 1] != 0 && table[slot] != key) {
            slot = (slot + 2) & (table.length - 1);
        }
        return slot;
    }
}
