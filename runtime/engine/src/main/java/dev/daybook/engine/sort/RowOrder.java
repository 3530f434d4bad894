package dev.daybook.engine.sort;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.engine.flow.Parallel;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;

/**
 * The order of some rows. Each key becomes as few bits as keep its order; as many as fit a word are sorted together,
 * and each further word sorts only the rows that still tie. Rows with equal keys keep their order.
 */
public final class RowOrder {
    private final int[] rows;
    private final boolean[] differs;

    public RowOrder(Batch batch, List<RelFieldCollation> keys) {
        rows = Gather.range(0, batch.size());
        differs = new boolean[rows.length];
        if (rows.length == 0) {
            return;
        }
        differs[0] = true;
        List<SortDigit> word = new ArrayList<>();
        int bits = 0;
        for (List<SortDigit> digits : Parallel.map(
                keys.size(),
                rows.length,
                key -> SortDigit.of(batch.column(keys.get(key).getFieldIndex()), keys.get(key)))) {
            for (SortDigit digit : digits) {
                if (bits + digit.bits() > Long.SIZE) {
                    refine(word);
                    word.clear();
                    bits = 0;
                }
                word.add(digit);
                bits += digit.bits();
            }
        }
        if (bits > 0) {
            refine(word);
        }
    }

    /** The positions of the rows, sorted. */
    public static int[] of(Batch batch, List<RelFieldCollation> keys) {
        return new RowOrder(batch, keys).rows;
    }

    public int[] rows() {
        return rows;
    }

    /** Whether the row at a place in the order is the first with its keys. */
    public boolean startsRun(int place) {
        return differs[place];
    }

    private void refine(List<SortDigit> digits) {
        long[] words = new long[rows.length];
        Parallel.ranges(rows.length, (from, to) -> digits.forEach(digit -> digit.append(words, rows, from, to)));
        Parallel.ranges(rows.length, (from, to) -> sortRunsStartingIn(words, from, to));
        Parallel.ranges(rows.length, (from, to) -> {
            for (int i = Math.max(1, from); i < to; i++) {
                differs[i] |= words[i] != words[i - 1];
            }
        });
    }

    private void sortRunsStartingIn(long[] words, int from, int to) {
        for (int start = from; start < to; start++) {
            if (differs[start]) {
                int end = start + 1;
                while (end < rows.length && !differs[end]) {
                    end++;
                }
                RadixSort.sort(words, rows, start, end);
                start = end - 1;
            }
        }
    }
}
