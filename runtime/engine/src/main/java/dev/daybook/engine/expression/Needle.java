package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.BytesVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Constant bytes to look for. The first eight are compared as one word, which settles nearly every row. */
final class Needle {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[] bytes;
    private final long head;
    private final long headMask;

    Needle(byte[] bytes) {
        this.bytes = bytes;
        this.head = (long) WORD.get(Arrays.copyOf(bytes, Long.BYTES), 0);
        this.headMask = bytes.length >= Long.BYTES ? -1L : (1L << (Byte.SIZE * bytes.length)) - 1;
    }

    int length() {
        return bytes.length;
    }

    boolean[] isAllOf(BytesVector text) {
        return isAtEdge(text, 0, -1);
    }

    boolean[] isPrefixOf(BytesVector text) {
        return isAtEdge(text, 0, Integer.MIN_VALUE);
    }

    boolean[] isSuffixOf(BytesVector text) {
        return isAtEdge(text, -1, Integer.MIN_VALUE);
    }

    /** The first place in the range where the needle starts and fits, or -1. */
    int indexIn(byte[] data, int from, int to) {
        for (int at = from; at <= to - bytes.length; at++) {
            if (headDifference(data, at) == 0 && hasTail(data, at)) {
                return at;
            }
        }
        return -1;
    }

    /**
     * Both masks apply to the number of bytes by which a value is longer than the needle.
     *
     * @param skipMask gives how many of them come before the needle
     * @param rejectMask gives nonzero for a value of the wrong length
     */
    private boolean[] isAtEdge(BytesVector text, int skipMask, int rejectMask) {
        byte[] data = text.data();
        int[] starts = text.starts();
        int[] lengths = text.lengths();
        boolean[] found = new boolean[starts.length];
        for (int row = 0; row < found.length; row++) {
            int spare = lengths[row] - bytes.length;
            long difference = headDifference(data, starts[row] + (spare & skipMask));
            found[row] = ((int) difference | (int) (difference >>> 32) | (spare & rejectMask)) == 0;
        }
        for (int row = 0; bytes.length > Long.BYTES && row < found.length; row++) {
            found[row] = found[row] && hasTail(data, starts[row] + ((lengths[row] - bytes.length) & skipMask));
        }
        return found;
    }

    /** Zero if the data has the head at that place, which may lie outside it. */
    private long headDifference(byte[] data, int at) {
        if (at >= 0 && at <= data.length - Long.BYTES) {
            return ((long) WORD.get(data, at) & headMask) ^ head;
        }
        long word = 0;
        for (int i = 0; at >= 0 && i < data.length - at; i++) {
            word |= (data[at + i] & 0xFFL) << (Byte.SIZE * i);
        }
        return (word & headMask) ^ head;
    }

    private boolean hasTail(byte[] data, int at) {
        return bytes.length <= Long.BYTES || Arrays.equals(data, at, at + bytes.length, bytes, 0, bytes.length);
    }
}
