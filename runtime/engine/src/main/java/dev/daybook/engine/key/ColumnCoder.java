package dev.daybook.engine.key;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's way into a column's codes. It looks up each entry of a dictionary once. */
final class ColumnCoder {
    private static final int SMALL_DICTIONARY = 4 * Batch.TARGET_SIZE;
    /** Added to a remembered code, so that zero can mean "not looked up yet" and -1 still fits. */
    private static final int BIAS = 2;

    private final ValueCodes codes;
    private final boolean adding;
    private @Nullable FlatVector lastEntries;
    private int @Nullable [] entryCodes;
    private final EntryTable allEntries = new EntryTable(this::findAll);

    ColumnCoder(ValueCodes codes, boolean adding) {
        this.codes = codes;
        this.adding = adding;
    }

    @SuppressWarnings("ReferenceEquality") // dictionaries are known by identity
    int[] codes(Vector values) {
        if (values instanceof ConstantVector constant) {
            int[] same = new int[constant.size()];
            Arrays.fill(same, codes.codes(constant.value(), adding)[0]);
            return same;
        }
        if (values instanceof DictionaryVector dictionary) {
            FlatVector entries = dictionary.entries();
            int[] found = entries.size() <= SMALL_DICTIONARY ? allEntries.of(dictionary) : null;
            if (found != null) {
                return throughEntries(dictionary.ids(), entries, found);
            }
            boolean seenBefore = entries == lastEntries;
            if (!seenBefore) {
                lastEntries = entries;
                entryCodes = null;
            }
            // A large dictionary earns a table only once it has proved to last.
            if (entryCodes == null && (seenBefore || entries.size() <= Math.max(SMALL_DICTIONARY, values.size()))) {
                entryCodes = new int[entries.size()];
            }
            if (entryCodes != null) {
                return throughEntries(dictionary.ids(), entries, entryCodes);
            }
        }
        return codes.codes(values.flatten(), adding);
    }

    /** Rare entries would otherwise interrupt nearly every batch. None is added here, since it may go unused. */
    private int[] findAll(FlatVector entries) {
        int[] known = codes.codes(entries, false);
        Arrays.setAll(known, entry -> adding && known[entry] < 0 ? 0 : known[entry] + BIAS);
        return known;
    }

    private int[] throughEntries(int[] ids, FlatVector entries, int[] known) {
        int[] result = new int[ids.length];
        int unknown = 0;
        for (int row = 0; row < ids.length; row++) {
            int biased = known[ids[row]];
            result[row] = biased - BIAS;
            unknown |= biased - 1;
        }
        if (unknown < 0) {
            lookUpNewEntries(ids, entries, known, result);
        }
        return result;
    }

    /** All at once, so that their cache misses overlap. */
    private void lookUpNewEntries(int[] ids, FlatVector entries, int[] known, int[] result) {
        int[] fresh = new int[ids.length];
        int count = 0;
        for (int id : ids) {
            if (known[id] == 0) {
                known[id] = BIAS;
                fresh[count++] = id;
            }
        }
        int[] found = codes.codes(entries.take(Arrays.copyOf(fresh, count)), adding);
        for (int i = 0; i < count; i++) {
            known[fresh[i]] = found[i] + BIAS;
        }
        for (int row = 0; row < ids.length; row++) {
            result[row] = known[ids[row]] - BIAS;
        }
    }
}
