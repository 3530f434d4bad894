package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects the dictionary ids of a page being written, and writes them in Parquet's hybrid of runs and packed bits. */
final class IdEncoder {
    /** Fewer equal ids than this are packed with their neighbours. A multiple of {@link BitPacking#GROUP}. */
    private static final int SHORTEST_RUN = 32;

    /** A table of translations is made once it would have no more entries than this for each row that it served. */
    private static final int ENTRIES_PER_ROW = 64;

    // A translation is the id plus two, so that a new table, all zeros, says that nothing is known.
    private static final int UNTRANSLATED = 0;
    private static final int BIAS = 2;
    private static final int NULL_ID = -1;

    private final PresenceEncoder presence;
    private int[] ids = {};
    private int count;

    private @Nullable FlatVector source;
    private long sourceRows;
    private int @Nullable [] translations;

    IdEncoder(PresenceEncoder presence) {
        this.presence = presence;
    }

    int count() {
        return count;
    }

    int[] toArray() {
        return Arrays.copyOf(ids, count);
    }

    /** Forgets the ids, and the dictionary that they belonged to. */
    void reset() {
        count = 0;
        source = null;
        translations = null;
    }

    void add(Vector vector, DictionaryBuilder dictionary) {
        int needed = count + vector.size() + BitPacking.GROUP;
        if (ids.length < needed) {
            ids = Arrays.copyOf(ids, needed + needed / 2);
        }
        if (vector instanceof ConstantVector constant) {
            addConstant(constant, dictionary);
            return;
        } else if (vector instanceof DictionaryVector coded) {
            int[] table = translationsFor(coded);
            if (table != null) {
                addTranslated(coded, table, dictionary);
                return;
            }
        }
        FlatVector values = presence.addAndKeepValues(vector.flatten());
        dictionary.addAll(values, ids, count);
        count += values.size();
    }

    private void addConstant(ConstantVector constant, DictionaryBuilder dictionary) {
        if (constant.isNull(0)) {
            presence.addNulls(constant.size());
        } else {
            Arrays.fill(ids, count, count + constant.size(), dictionary.add(constant.value(), 0));
            count += constant.size();
            presence.addValues(constant.size());
        }
    }

    /** Null while too few rows have used these entries to pay for a table, as when huge ones keep changing. */
    @SuppressWarnings("ReferenceEquality") // batches share their entries by identity
    private int @Nullable [] translationsFor(DictionaryVector coded) {
        if (coded.entries() != source) {
            source = coded.entries();
            sourceRows = 0;
            translations = null;
        }
        sourceRows += coded.size();
        if (translations == null
                && sourceRows * ENTRIES_PER_ROW >= coded.entries().size()) {
            translations = new int[coded.entries().size()];
        }
        return translations;
    }

    private void addTranslated(DictionaryVector coded, int[] table, DictionaryBuilder dictionary) {
        FlatVector entries = coded.entries();
        int[] from = coded.ids();
        for (int row = translateKnown(from, 0, table); row < from.length; row = translateKnown(from, row, table)) {
            int entry = from[row];
            table[entry] = BIAS + (entries.isNull(entry) ? NULL_ID : dictionary.add(entries, entry));
        }
        if (entries.nulls() == null) {
            presence.addValues(from.length);
            count += from.length;
        } else {
            count = presence.addAndCompact(ids, count, count + from.length);
        }
    }

    /** Returns the first row whose entry is new. With no call in it, this loop compiles to very little. */
    private int translateKnown(int[] from, int start, int[] table) {
        int[] to = ids;
        int offset = count;
        for (int row = start; row < from.length; row++) {
            int translation = table[from[row]];
            if (translation == UNTRANSLATED) {
                return row;
            }
            to[offset + row] = translation - BIAS;
        }
        return from.length;
    }

    /** Writes the ids, and starts the next page. */
    void moveTo(ByteSink page, int dictionarySize) {
        int width = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, dictionarySize - 1));
        page.addByte(width);
        for (int written = 0; written < count; ) {
            int runStart = nextRun(written);
            writePacked(page, written, runStart, width);
            written = runStart < count ? writeRun(page, runStart, width) : count;
        }
        count = 0;
    }

    /** Runs are looked for only where a packed stretch could end, and samples rule most places out at one branch. */
    private int nextRun(int from) {
        int[] values = ids;
        for (int at = from; at <= count - SHORTEST_RUN; at += SHORTEST_RUN) {
            int id = values[at];
            int differences =
                    (id ^ values[at + 1]) | (id ^ values[at + 10]) | (id ^ values[at + 19]) | (id ^ values[at + 31]);
            if (differences == 0 && runEnd(at) - at >= SHORTEST_RUN) {
                return at;
            }
        }
        return count;
    }

    private int runEnd(int start) {
        int mismatch = Arrays.mismatch(ids, start, count - 1, ids, start + 1, count);
        return mismatch < 0 ? count : start + mismatch + 1;
    }

    private int writeRun(ByteSink page, int start, int width) {
        int end = runEnd(start);
        page.addVarInt((end - start) << 1);
        int at = page.extend((width + 7) / Byte.SIZE);
        Words.putInt(page.data(), at, ids[start]);
        return end;
    }

    private void writePacked(ByteSink page, int from, int to, int width) {
        if (from < to) {
            int groups = (to - from + BitPacking.GROUP - 1) / BitPacking.GROUP;
            int padded = from + groups * BitPacking.GROUP;
            Arrays.fill(ids, to, padded, 0);
            page.addVarInt((groups << 1) | 1);
            int at = page.extend((long) groups * width);
            BitPacking.pack(ids, from, padded, width, page.data(), at);
        }
    }
}
