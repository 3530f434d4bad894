package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.FlatVector;
import java.util.Arrays;
import java.util.BitSet;

/** Notes which rows of a page being written are NULL, and writes that as definition levels. */
final class PresenceEncoder {
    /** A bit for each row that is NULL, so that rows with values cost nothing to note. */
    private final BitSet absent = new BitSet();

    private int rows;

    int rows() {
        return rows;
    }

    int nulls() {
        return absent.cardinality();
    }

    void addValues(int count) {
        rows += count;
    }

    void addNulls(int count) {
        absent.set(rows, rows + count);
        rows += count;
    }

    /** Notes the vector's rows, and returns those that are not NULL. */
    FlatVector addAndKeepValues(FlatVector vector) {
        boolean[] nulls = vector.nulls();
        if (nulls == null) {
            addValues(vector.size());
            return vector;
        }
        int[] kept = new int[nulls.length];
        for (int row = 0; row < kept.length; row++) {
            kept[row] = nulls[row] ? -1 : row;
        }
        int count = addAndCompact(kept, 0, kept.length);
        return count == kept.length ? vector : vector.take(Arrays.copyOf(kept, count));
    }

    /** Notes a row for each id, NULL if it is negative, closes up the others, and returns where they end. */
    int addAndCompact(int[] ids, int from, int to) {
        int kept = from;
        int shift = rows - from;
        for (int at = from; at < to; at++) {
            int id = ids[at];
            if (id < 0) {
                absent.set(shift + at);
            } else {
                ids[kept++] = id;
            }
        }
        rows += to - from;
        return kept;
    }

    /** Writes the levels, as one run after its length, and starts the next page. */
    void moveTo(ByteSink page) {
        int lengthAt = page.extend(Integer.BYTES);
        if (absent.isEmpty() || nulls() == rows) {
            page.addVarInt(rows << 1);
            page.addByte(absent.isEmpty() ? 1 : 0);
        } else {
            int groups = (rows + 7) / Byte.SIZE;
            absent.flip(0, rows);
            page.addVarInt((groups << 1) | 1);
            page.addBytes(Arrays.copyOf(absent.toByteArray(), groups), 0, groups);
        }
        Words.putInt(page.data(), lengthAt, page.size() - lengthAt - Integer.BYTES);
        absent.clear();
        rows = 0;
    }
}
