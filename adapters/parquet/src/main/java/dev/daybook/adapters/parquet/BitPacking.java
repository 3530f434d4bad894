package dev.daybook.adapters.parquet;

/**
 * Values of a few bits each, packed from the least significant bit. Eight values take a whole number of bytes, and
 * narrow ones fit a word or two, so the loops move eight at a time. Buffers must have {@link Words#SLACK}.
 */
final class BitPacking {
    static final int GROUP = 8;

    private BitPacking() {}

    /** The value at {@code index} among those packed from {@code offset}. */
    static int get(byte[] data, int offset, int width, int index) {
        long bit = (long) index * width;
        return (int) ((Words.getLong(data, offset + (int) (bit >>> 3)) >>> (bit & 7)) & ((1L << width) - 1));
    }

    /** Fills {@code out} from {@code from} up to {@code to} with the values from {@code index} on. */
    static void unpack(byte[] data, int offset, int width, int index, int[] out, int from, int to) {
        int shift = index - from;
        int at = from;
        for (; at < to && (at + shift) % GROUP != 0; at++) {
            out[at] = get(data, offset, width, at + shift);
        }
        int groupsEnd = at + (to - at) / GROUP * GROUP;
        int groupsOffset = offset + (at + shift) / GROUP * width;
        if (width <= Byte.SIZE) {
            unpackNarrow(data, groupsOffset, width, out, at, groupsEnd);
            at = groupsEnd;
        } else if (width <= Short.SIZE) {
            unpackMedium(data, groupsOffset, width, out, at, groupsEnd);
            at = groupsEnd;
        }
        for (; at < to; at++) {
            out[at] = get(data, offset, width, at + shift);
        }
    }

    /** Packs whole groups of values, and may scribble on the bytes after them. */
    static void pack(int[] values, int from, int to, int width, byte[] out, int offset) {
        if (width <= Byte.SIZE) {
            packNarrow(values, from, to, width, out, offset);
        } else if (width < Short.SIZE) {
            packMedium(values, from, to, width, out, offset);
        } else {
            packWide(values, from, to, width, out, offset);
        }
    }

    private static void unpackNarrow(byte[] data, int start, int width, int[] out, int from, int to) {
        for (int at = from, offset = start; at < to; at += GROUP, offset += width) {
            long word = Words.getLong(data, offset);
            splitFour(word, width, out, at);
            splitFour(word >>> (4 * width), width, out, at + 4);
        }
    }

    private static void unpackMedium(byte[] data, int start, int width, int[] out, int from, int to) {
        for (int at = from, offset = start; at < to; at += GROUP, offset += width) {
            splitFour(Words.getLong(data, offset), width, out, at);
            splitFour(Words.getLong(data, offset + (width >>> 1)) >>> (4 * (width & 1)), width, out, at + 4);
        }
    }

    private static void splitFour(long word, int width, int[] out, int at) {
        int mask = (1 << width) - 1;
        out[at] = (int) word & mask;
        out[at + 1] = (int) (word >>> width) & mask;
        out[at + 2] = (int) (word >>> (2 * width)) & mask;
        out[at + 3] = (int) (word >>> (3 * width)) & mask;
    }

    private static void packNarrow(int[] values, int from, int to, int width, byte[] out, int start) {
        for (int at = from, offset = start; at < to; at += GROUP, offset += width) {
            Words.putLong(out, offset, joinFour(values, at, width) | (joinFour(values, at + 4, width) << (4 * width)));
        }
    }

    private static void packMedium(int[] values, int from, int to, int width, byte[] out, int start) {
        for (int at = from, offset = start; at < to; at += GROUP, offset += width) {
            long upper = joinFour(values, at + 4, width);
            Words.putLong(out, offset, joinFour(values, at, width) | (upper << (4 * width)));
            Words.putLong(out, offset + Long.BYTES, upper >>> (Long.SIZE - 4 * width));
        }
    }

    private static void packWide(int[] values, int from, int to, int width, byte[] out, int start) {
        long pending = 0;
        int bits = 0;
        int offset = start;
        for (int at = from; at < to; at++) {
            pending |= (long) values[at] << bits;
            bits += width;
            Words.putLong(out, offset, pending);
            offset += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
    }

    private static long joinFour(int[] values, int at, int width) {
        return values[at]
                | ((long) values[at + 1] << width)
                | ((long) values[at + 2] << (2 * width))
                | ((long) values[at + 3] << (3 * width));
    }
}
