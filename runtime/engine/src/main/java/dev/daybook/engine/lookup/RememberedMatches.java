package dev.daybook.engine.lookup;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.engine.key.Capacity;
import dev.daybook.engine.key.KeyTable;
import dev.daybook.planner.type.ColumnType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries a condition that is more than equalities once for each distinct key, for as long as the keys are few. */
final class RememberedMatches {
    private static final int MAX_KEYS = 1 << 17;

    private final LookupTable table;
    private final Matcher matcher;
    private @Nullable KeyTable keys;
    private int[] matches = {};

    RememberedMatches(LookupTable table, List<ColumnType> keyTypes, Matcher matcher) {
        this.table = table;
        this.matcher = matcher;
        this.keys = new KeyTable(keyTypes);
    }

    int[] sole(Batch left) {
        KeyTable seen = keys;
        if (seen == null) {
            return matcher.sole(left);
        }
        int known = seen.size();
        int[] codes = seen.add(left.pick(table.keyColumns().asList()));
        if (seen.size() > known) {
            // Until the new keys have their matches, a failure would leave them with none.
            keys = null;
            learn(left, codes, known, seen.size());
            keys = seen.size() > MAX_KEYS ? null : seen;
        }
        return Gather.ints(matches, codes);
    }

    private void learn(Batch left, int[] codes, int known, int size) {
        int[] firstRows = new int[size - known];
        for (int row = codes.length - 1; row >= 0; row--) {
            if (codes[row] >= known) {
                firstRows[codes[row] - known] = row;
            }
        }
        if (size > matches.length) {
            matches = Arrays.copyOf(matches, Capacity.atLeast(size));
        }
        System.arraycopy(matcher.sole(table.keysAt(left, firstRows)), 0, matches, known, firstRows.length);
    }
}
