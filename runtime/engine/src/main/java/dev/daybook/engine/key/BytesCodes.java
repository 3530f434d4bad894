package dev.daybook.engine.key;

import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.FlatVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Codes for text and binary values, of which it keeps its own copies. */
final class BytesCodes implements ValueCodes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private static final int CACHED_SLOTS = 1 << 15;

    @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the loads
    private long touched;

    private byte[] data = new byte[64];
    /** Value {@code c} lies between {@code ends[c]} and {@code ends[c + 1]}. */
    private int[] ends = new int[8];
    /** A hash in the upper half and a code plus one in the lower, so that most misses never touch the bytes. */
    private long[] slots = new long[16];

    private int size;
    private int nullCode = -1;

    @Override
    public int size() {
        return size;
    }

    @Override
    public int code(FlatVector values, int row, boolean adding) {
        BytesVector bytes = (BytesVector) values;
        return code(bytes, row, hash(bytes.data(), bytes.starts()[row], bytes.lengths()[row]), adding);
    }

    @Override
    public int[] codes(FlatVector values, boolean adding) {
        BytesVector bytes = (BytesVector) values;
        int[] codes = new int[bytes.size()];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = hash(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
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
        long seen = 0;
        int[] places = new int[hashes.length];
        for (int row = 0; row < hashes.length; row++) {
            long entry = table[hashes[row] & (table.length - 1)];
            places[row] = (int) (entry >>> 32) == hashes[row] ? (int) entry : 1;
        }
        for (int row = 0; row < hashes.length; row++) {
            places[row] = ends[Math.max(1, places[row]) - 1];
        }
        for (int place : places) {
            seen |= data[Math.min(place, data.length - 1)];
        }
        touched = seen;
    }

    /** Short values are two overlapping words, which is quicker than the library's comparison. */
    private boolean holds(int code, byte[] bytes, int start, int length) {
        int own = ends[code];
        if (ends[code + 1] - own != length) {
            return false;
        }
        if (length < Long.BYTES || length > 2 * Long.BYTES) {
            return Arrays.equals(data, own, own + length, bytes, start, start + length);
        }
        int last = length - Long.BYTES;
        return (long) WORDS.get(data, own) == (long) WORDS.get(bytes, start)
                && (long) WORDS.get(data, own + last) == (long) WORDS.get(bytes, start + last);
    }

    private int code(BytesVector bytes, int row, int hash, boolean adding) {
        if (bytes.isNull(row)) {
            if (nullCode < 0 && adding) {
                nullCode = append(bytes.data(), 0, 0);
            }
            return nullCode;
        }
        int start = bytes.starts()[row];
        int length = bytes.lengths()[row];
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (long entry = slots[slot]; entry != 0; entry = slots[slot]) {
            int code = (int) entry - 1;
            if ((int) (entry >>> 32) == hash && holds(code, bytes.data(), start, length)) {
                return code;
            }
            slot = (slot + 1) & mask;
        }
        if (!adding) {
            return -1;
        }
        int code = append(bytes.data(), start, length);
        slots[slot] = ((long) hash << 32) | (code + 1);
        if (size > slots.length / 2) {
            rehash();
        }
        return code;
    }

    private int append(byte[] source, int start, int length) {
        int end = ends[size];
        if (length > data.length - end) {
            data = Arrays.copyOf(data, Capacity.atLeast((long) end + length));
        }
        if (size + 1 == ends.length) {
            ends = Arrays.copyOf(ends, Capacity.doubled(ends.length));
        }
        System.arraycopy(source, start, data, end, length);
        ends[size + 1] = end + length;
        return size++;
    }

    private void rehash() {
        long[] larger = new long[Capacity.doubled(slots.length)];
        int mask = larger.length - 1;
        for (long entry : slots) {
            if (entry != 0) {
                int slot = (int) (entry >>> 32) & mask;
                while (larger[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                larger[slot] = entry;
            }
        }
        slots = larger;
    }

    private static int hash(byte[] bytes, int start, int length) {
        long hash = length;
        int end = start + length;
        if (length < Long.BYTES) {
            for (int at = start; at < end; at++) {
                hash = (hash << 8) | (bytes[at] & 0xFF);
            }
        } else {
            for (int at = start; at < end - Long.BYTES; at += Long.BYTES) {
                hash = mix(hash ^ (long) WORDS.get(bytes, at));
            }
            hash ^= (long) WORDS.get(bytes, end - Long.BYTES);
        }
        return (int) mix(mix(hash));
    }

    private static long mix(long value) {
        long product = value * MULTIPLIER;
        return product ^ (product >>> 32);
    }

    @Override
    public FlatVector values() {
        int[] lengths = new int[size];
        Arrays.setAll(lengths, code -> ends[code + 1] - ends[code]);
        boolean[] nulls = null;
        if (nullCode >= 0) {
            nulls = new boolean[size];
            nulls[nullCode] = true;
        }
        return new BytesVector(data, Arrays.copyOf(ends, size), lengths, nulls);
    }

    @Override
    public long bytes() {
        return data.length + (long) Integer.BYTES * ends.length + (long) Long.BYTES * slots.length;
    }
}
