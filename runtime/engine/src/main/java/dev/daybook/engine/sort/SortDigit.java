package dev.daybook.engine.sort;

import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelFieldCollation;
import org.jspecify.annotations.Nullable;

/**
 * A sort key, or whether it is NULL, as an unsigned number of few bits for each row.
 *
 * @param ids each row's position among the numbers; null if that is the row's own
 * @param origin is subtracted from each number, after {@code flip} has been applied by XOR
 */
record SortDigit(int bits, long[] numbers, boolean @Nullable [] nulls, int @Nullable [] ids, long flip, long origin) {
    /** The digits of a key, the most significant first. There are none if all rows tie. */
    static List<SortDigit> of(Vector column, RelFieldCollation key) {
        if (column instanceof ConstantVector) {
            return List.of();
        }
        DictionaryVector dictionary =
                column instanceof DictionaryVector encoded && encoded.entries().size() <= column.size()
                        ? encoded
                        : null;
        FlatVector values = dictionary == null ? column.flatten() : dictionary.entries();
        int[] ids = dictionary == null ? null : dictionary.ids();
        List<SortDigit> digits = new ArrayList<>();
        boolean[] nulls = values.nulls();
        if (nulls != null) {
            boolean first = key.nullDirection == RelFieldCollation.NullDirection.FIRST;
            long[] flags = new long[nulls.length];
            Arrays.setAll(flags, row -> nulls[row] == first ? 0 : 1);
            spanning(flags, null, ids, false).ifPresent(digits::add);
        }
        spanning(Ranks.of(values), nulls, ids, key.getDirection().isDescending())
                .ifPresent(digits::add);
        return digits;
    }

    private static Optional<SortDigit> spanning(
            long[] numbers, boolean @Nullable [] nulls, int @Nullable [] ids, boolean descending) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < numbers.length; i++) {
            if (nulls == null || !nulls[i]) {
                min = Math.min(min, numbers[i]);
                max = Math.max(max, numbers[i]);
            }
        }
        return min >= max
                ? Optional.empty()
                : Optional.of(new SortDigit(
                        Long.SIZE - Long.numberOfLeadingZeros(max - min),
                        numbers,
                        nulls,
                        ids,
                        descending ? -1 : 0,
                        descending ? ~max : min));
    }

    /** Shifts this digit of {@code rows[i]} into the low end of {@code words[i]}. */
    void append(long[] words, int[] rows, int from, int to) {
        for (int i = from; i < to; i++) {
            int at = ids == null ? rows[i] : ids[rows[i]];
            words[i] = words[i] << bits | (nulls != null && nulls[at] ? 0 : (numbers[at] ^ flip) - origin);
        }
    }
}
