package dev.daybook.engine.key;

import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.FlatVector;

/** Codes for text and binary values. They are hashed only once some have come, or been sought, out of order. */
final class BytesCodes implements ValueCodes {
    private static final int CACHED_SLOTS = 1 << 15;

    private final BytesList list = new BytesList();
    /** A hash in the upper half and a code plus one in the lower, so that most misses never touch the bytes. */
    private long[] slots = {};
    /** Any of the threads that are finding values may be the first to need the slots. */
    private volatile boolean hashed;

    private int nullCode = -1;

    @Override
    public int size() {
        return list.size();
    }

    @Override
    public int[] codes(FlatVector values, boolean adding) {
        BytesVector bytes = (BytesVector) values;
        int[] codes = new int[bytes.size()];
        if (!hashed) {
            if (adding ? AscendingBytes.add(list, bytes, codes) : AscendingBytes.find(list, bytes, codes)) {
                return codes;
            }
            hashAll();
        }
        for (int row = 0; row < codes.length; row++) {
            codes[row] = BytesList.hash(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
        }
        if (slots.length > CACHED_SLOTS) {
            touchSlots(codes);
        }
        for (int row = 0; row < codes.length; row++) {
            codes[row] = code(bytes, row, codes[row], adding);
        }
        return codes;
    }

    /** Loads that depend on nothing miss the cache side by side, where the lookups would wait for each in turn. */
    private void touchSlots(int[] hashes) {
        long[] table = slots;
        int[] likely = new int[hashes.length];
        for (int row = 0; row < hashes.length; row++) {
            long entry = table[hashes[row] & (table.length - 1)];
            likely[row] = (int) (entry >>> 32) == hashes[row] ? Math.max(0, (int) entry - 1) : 0;
        }
        list.touch(likely);
    }

    private int code(BytesVector bytes, int row, int hash, boolean adding) {
        if (bytes.isNull(row)) {
            if (nullCode < 0 && adding) {
                nullCode = list.append(bytes.data(), 0, 0);
            }
            return nullCode;
        }
        int start = bytes.starts()[row];
        int length = bytes.lengths()[row];
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (long entry = slots[slot]; entry != 0; entry = slots[slot]) {
            int code = (int) entry - 1;
            if ((int) (entry >>> 32) == hash && list.compare(code, bytes.data(), start, length) == 0) {
                return code;
            }
            slot = (slot + 1) & mask;
        }
        if (!adding) {
            return -1;
        }
        int code = list.append(bytes.data(), start, length);
        slots[slot] = entry(hash, code);
        if (size() > slots.length / 2) {
            rehash();
        }
        return code;
    }

    private synchronized void hashAll() {
        if (!hashed) {
            slots = new long[Capacity.exactly(slotsNeeded())];
            for (int code = 0; code < size(); code++) {
                place(entry(list.hash(code), code), slots);
            }
            hashed = true;
        }
    }

    private void rehash() {
        long[] larger = new long[Capacity.exactly(slotsNeeded())];
        for (long entry : slots) {
            if (entry != 0) {
                place(entry, larger);
            }
        }
        slots = larger;
    }

    private static long entry(int hash, int code) {
        return ((long) hash << 32) | (code + 1);
    }

    private static void place(long entry, long[] table) {
        int mask = table.length - 1;
        int slot = (int) (entry >>> 32) & mask;
        while (table[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        table[slot] = entry;
    }

    private long slotsNeeded() {
        return 4L * Integer.highestOneBit(Math.max(4, size() - 1));
    }

    @Override
    public FlatVector values() {
        boolean[] nulls = null;
        if (nullCode >= 0) {
            nulls = new boolean[size()];
            nulls[nullCode] = true;
        }
        return list.toVector(nulls);
    }

    /** The slots count before they are made, since a mere search can make them. */
    @Override
    public long bytes() {
        return list.bytes() + Long.BYTES * slotsNeeded();
    }
}
