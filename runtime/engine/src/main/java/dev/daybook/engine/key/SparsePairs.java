package dev.daybook.engine.key;

import java.util.Arrays;

/**
 * Numbers pairs of codes that are too many for a grid. Often one side all but settles the other, as an order does its
 * date. So each code of the larger side has a short chain of its pairs, and only those past it are hashed.
 */
final class SparsePairs {
    private static final int LONGEST_CHAIN = 6;
    private static final int TRIAL_SIZE = 1 << 12;

    private final int majorShift;
    private int longestChain = LONGEST_CHAIN;
    private long[] pairs = new long[16];
    private int size;
    private int chains;
    // Links hold a code plus one, so that zero ends a chain.
    private int[] heads = {};
    private int[] links = new int[16];
    private LongIndex overflow = new LongIndex();
    private int[] overflowCodes = new int[16];

    SparsePairs(boolean firstIsLarger) {
        majorShift = firstIsLarger ? Integer.SIZE : 0;
    }

    int size() {
        return size;
    }

    long bytes() {
        return (long) Long.BYTES * pairs.length
                + (long) Integer.BYTES * ((long) heads.length + links.length + overflowCodes.length)
                + overflow.bytes();
    }

    long[] pairs() {
        return longestChain == 0 ? overflow.keys() : Arrays.copyOf(pairs, size);
    }

    /** Brings into the cache what finding these pairs will read first. */
    void touch(int[] first, int[] second) {
        if (longestChain == 0) {
            long[] keys = new long[first.length];
            for (int row = 0; row < keys.length; row++) {
                keys[row] = (long) first[row] << Integer.SIZE | second[row];
            }
            overflow.touch(keys);
        }
    }

    /** The pair's code, or -1. */
    int find(long pair) {
        if (longestChain == 0) {
            return overflow.find(pair);
        }
        int major = (int) (pair >>> majorShift);
        int length = 0;
        for (int link = major < heads.length ? heads[major] : 0; link != 0; link = links[link - 1], length++) {
            if (pairs[link - 1] == pair) {
                return link - 1;
            }
        }
        int found = length < longestChain ? -1 : overflow.find(pair);
        return found < 0 ? -1 : overflowCodes[found];
    }

    int add(long pair) {
        int code = find(pair);
        if (code >= 0) {
            return code;
        }
        if (longestChain == 0) {
            overflow.add(pair);
        } else {
            append(pair);
        }
        size++;
        boolean chainsAreLong = size > TRIAL_SIZE && size > 2L * chains;
        if (longestChain > 0 && (chainsAreLong || overflow.size() > Math.max(TRIAL_SIZE, size / 4))) {
            hashAll();
        }
        return size - 1;
    }

    private void append(long pair) {
        int major = (int) (pair >>> majorShift);
        if (size == pairs.length) {
            pairs = Arrays.copyOf(pairs, Capacity.doubled(size));
            links = Arrays.copyOf(links, pairs.length);
        }
        if (major >= heads.length) {
            heads = Arrays.copyOf(heads, Capacity.doubled(major + 1));
        }
        pairs[size] = pair;
        int length = 0;
        for (int link = heads[major]; link != 0; link = links[link - 1]) {
            length++;
        }
        chains += length == 0 ? 1 : 0;
        if (length < longestChain) {
            links[size] = heads[major];
            heads[major] = size + 1;
        } else {
            int place = overflow.add(pair);
            if (place == overflowCodes.length) {
                overflowCodes = Arrays.copyOf(overflowCodes, Capacity.doubled(place));
            }
            overflowCodes[place] = size;
        }
    }

    private void hashAll() {
        overflow = new LongIndex();
        for (int code = 0; code < size; code++) {
            overflow.add(pairs[code]);
        }
        longestChain = 0;
        pairs = new long[0];
        heads = new int[0];
        links = heads;
        overflowCodes = heads;
    }
}
