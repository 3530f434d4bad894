package dev.daybook.engine.key;

import dev.daybook.adapters.vector.BytesVector;

/**
 * Codes without a hash table, for rows and a list of distinct values that both ascend, as the journal numbers of a
 * ledger do. Each method gives up, and returns false, at the first row that is NULL or out of order.
 */
final class AscendingBytes {
    private AscendingBytes() {}

    /** Appends each value that is not the list's last. Those appended before it gives up stay, and still ascend. */
    static boolean add(BytesList list, BytesVector rows, int[] codes) {
        byte[] data = rows.data();
        int[] starts = rows.starts();
        int[] lengths = rows.lengths();
        int last = list.size() - 1;
        for (int row = 0; row < codes.length; row++) {
            int order = last < 0 ? -1 : list.compare(last, data, starts[row], lengths[row]);
            if (order > 0 || rows.isNull(row)) {
                return false;
            } else if (order < 0) {
                last = list.append(data, starts[row], lengths[row]);
            }
            codes[row] = last;
        }
        return true;
    }

    /** A value that the list lacks gets -1. */
    static boolean find(BytesList list, BytesVector rows, int[] codes) {
        byte[] data = rows.data();
        int place = 0;
        for (int row = 0; row < codes.length; row++) {
            int start = rows.starts()[row];
            int length = rows.lengths()[row];
            if (rows.isNull(row)) {
                return false;
            }
            int order = compare(list, place, data, start, length);
            if (order < 0) {
                place = firstNotBelow(list, place, data, start, length);
                order = compare(list, place, data, start, length);
            } else if (order > 0 && place > 0 && list.compare(place - 1, data, start, length) >= 0) {
                return false;
            }
            codes[row] = order == 0 ? place : -1;
        }
        return true;
    }

    /** Searches on from a value that is known to be below, in steps that double, since the place is usually near. */
    private static int firstNotBelow(BytesList list, int from, byte[] data, int start, int length) {
        int below = from;
        int above = from + 1;
        while (compare(list, above, data, start, length) < 0) {
            below = above;
            above = (int) Math.min(list.size(), 2L * above - from);
        }
        while (above - below > 1) {
            int middle = (below + above) >>> 1;
            if (list.compare(middle, data, start, length) < 0) {
                below = middle;
            } else {
                above = middle;
            }
        }
        return above;
    }

    /** The end of the list is above every value. */
    private static int compare(BytesList list, int place, byte[] data, int start, int length) {
        return place == list.size() ? 1 : list.compare(place, data, start, length);
    }
}
