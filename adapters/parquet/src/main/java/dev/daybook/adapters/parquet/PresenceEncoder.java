package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.FlatVector;
import java.util.Arrays;

/** Notes which rows of a page being written are NULL, and writes that as definition levels. */
final class PresenceEncoder {
    /** A bit for each row that is NULL, so that rows with values cost nothing to note. */
    private long[] absent = {};

    private int rows;
    private int nulls;

    int rows() {
        return rows;
    }

    int nulls() {
        return nulls;
    }

    void addValues(int count) {
        rows += count;
    }

    void addNulls(int count) {
        for (int end = rows + count; rows < end; ) {
            int span = Math.min(end - rows, roomInWord());
            addBits(-1L >>> (Long.SIZE - span), span);
        }
    }

    /** Notes the vector's rows, and returns those that are not NULL. */
    FlatVector addAndKeepValues(FlatVector vector) {
        boolean[] mask = vector.nulls();
        if (mask == null) {
            addValues(vector.size());
            return vector;
        }
        int[] kept = new int[mask.length];
        for (int row = 0; row < kept.length; row++) {
            kept[row] = row | -(mask[row] ? 1 : 0);
        }
        int count = addAndCompact(kept, 0, kept.length);
        return count == kept.length ? vector : vector.take(Arrays.copyOf(kept, count));
    }

    /** Notes a row for each id, NULL if it is negative, closes up the others, and returns where they end. */
    int addAndCompact(int[] ids, int from, int to) {
        int kept = from;
        for (int at = from; at < to; ) {
            int span = Math.min(to - at, roomInWord());
            long bits = 0;
            // No branch here, as scattered NULLs would keep mispredicting it.
            for (int i = 0; i < span; i++) {
                int id = ids[at + i];
                ids[kept] = id;
                kept += ~id >>> 31;
                bits |= (long) (id >>> 31) << i;
            }
            addBits(bits, span);
            at += span;
        }
        return kept;
    }

    /** Writes the levels, as one run after its length, and starts the next page. */
    void moveTo(ByteSink page) {
        int lengthAt = page.extend(Integer.BYTES);
        if (nulls == 0 || nulls == rows) {
            page.addVarInt(rows << 1);
            page.addByte(nulls == 0 ? 1 : 0);
        } else {
            int groups = (rows + 7) / Byte.SIZE;
            page.addVarInt((groups << 1) | 1);
            int at = page.extend(groups);
            for (int word = 0; word * Long.BYTES < groups; word++) {
                Words.putLong(page.data(), at + word * Long.BYTES, word < absent.length ? ~absent[word] : -1L);
            }
            page.data()[at + groups - 1] &= (byte) (0xFF >>> (groups * Byte.SIZE - rows));
        }
        Words.putInt(page.data(), lengthAt, page.size() - lengthAt - Integer.BYTES);
        Arrays.fill(absent, 0);
        rows = 0;
        nulls = 0;
    }

    private int roomInWord() {
        return Long.SIZE - rows % Long.SIZE;
    }

    /** Notes rows that all fall in one word. */
    private void addBits(long bits, int count) {
        int word = rows / Long.SIZE;
        if (word >= absent.length) {
            absent = Arrays.copyOf(absent, 2 * word + 1);
        }
        absent[word] |= bits << rows;
        nulls += Long.bitCount(bits);
        rows += count;
    }
}
