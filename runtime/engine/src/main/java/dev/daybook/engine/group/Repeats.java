package dev.daybook.engine.group;

import com.google.common.math.IntMath;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the rows that bring their group an entry of a dictionary for the first time. MIN, MAX and DISTINCT need no others. */
final class Repeats {
    private static final int MAX_CELLS = 1 << 15;

    private @Nullable FlatVector entries;
    private int groupBits;

    /** One where the group has had the entry, at {@code entry << groupBits | group}. */
    private byte[] seen = {};

    /** Null if there are too many pairs to remember. All groups are below {@code count}. */
    @SuppressWarnings("ReferenceEquality") // dictionaries are known by identity
    int @Nullable [] firsts(int[] groups, int count, DictionaryVector values) {
        int bits = IntMath.log2(Math.max(1, count), RoundingMode.CEILING);
        long cells = (long) values.entries().size() << bits;
        if (cells > MAX_CELLS) {
            return null;
        } else if (values.entries() != entries || bits != groupBits) {
            entries = values.entries();
            groupBits = bits;
            seen = new byte[(int) cells];
        }
        return unseen(groups, values.ids(), bits, seen);
    }

    private static int[] unseen(int[] groups, int[] ids, int bits, byte[] seen) {
        int[] rows = new int[ids.length];
        int count = 0;
        for (int row = 0; row < ids.length; row++) {
            int cell = ids[row] << bits | groups[row];
            rows[count] = row;
            count += 1 - seen[cell];
            seen[cell] = 1;
        }
        return Arrays.copyOf(rows, count);
    }
}
