package dev.daybook.engine.key;

import dev.daybook.adapters.vector.BytesVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Copies of text or binary values, end to end. */
final class BytesList {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the loads
    private long touched;

    private byte[] data = new byte[64];
    /** Value {@code i} lies between {@code ends[i]} and {@code ends[i + 1]}. */
    private int[] ends = new int[8];

    private int size;

    int size() {
        return size;
    }

    long bytes() {
        return data.length + (long) Integer.BYTES * ends.length;
    }

    /** Returns the value's position. */
    int append(byte[] source, int start, int length) {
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

    /** Compares one of these with another value. The shorter comes first, so that serial numbers ascend unpadded. */
    int compare(int position, byte[] bytes, int start, int length) {
        int own = ends[position];
        if (ends[position + 1] - own != length) {
            return ends[position + 1] - own - length;
        }
        if (length < Long.BYTES || length > 2 * Long.BYTES) {
            return Arrays.compareUnsigned(data, own, own + length, bytes, start, start + length);
        }
        // Two overlapping words are quicker than the library's comparison.
        int last = length - Long.BYTES;
        long ours = (long) WORDS.get(data, own);
        long theirs = (long) WORDS.get(bytes, start);
        return ours != theirs
                ? Long.compareUnsigned(ours, theirs)
                : Long.compareUnsigned((long) WORDS.get(data, own + last), (long) WORDS.get(bytes, start + last));
    }

    /** Brings the values at these positions into the cache. The array is used up. */
    void touch(int[] positions) {
        for (int i = 0; i < positions.length; i++) {
            positions[i] = ends[positions[i]];
        }
        long seen = 0;
        for (int start : positions) {
            seen |= data[Math.min(start, data.length - 1)];
        }
        touched = seen;
    }

    int hash(int position) {
        return hash(data, ends[position], ends[position + 1] - ends[position]);
    }

    static int hash(byte[] bytes, int start, int length) {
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

    BytesVector toVector(boolean @Nullable [] nulls) {
        int[] lengths = new int[size];
        Arrays.setAll(lengths, i -> ends[i + 1] - ends[i]);
        return new BytesVector(data, Arrays.copyOf(ends, size), lengths, nulls);
    }
}
