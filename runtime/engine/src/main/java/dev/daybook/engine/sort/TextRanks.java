package dev.daybook.engine.sort;

import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.Gather;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Ranks text by its UTF-8 bytes, which is the order of its code points. */
final class TextRanks {
    /** A word holds this many bytes, and then how many of them are there. */
    private static final int WORD_BYTES = 7;

    private TextRanks() {}

    private record Tie(int from, int to, int depth) {}

    /** A number for each row that orders as its text does. */
    static long[] of(BytesVector text) {
        int[] rows = Gather.range(0, text.size());
        long[] words = new long[rows.length];
        long[] ranks = new long[rows.length];
        Deque<Tie> ties = new ArrayDeque<>(List.of(new Tie(0, rows.length, 0)));
        while (!ties.isEmpty()) {
            Tie tie = ties.pop();
            for (int i = tie.from(); i < tie.to(); i++) {
                words[i] = word(text, rows[i], tie.depth());
            }
            RadixSort.sort(words, rows, tie.from(), tie.to());
            int end = tie.from();
            while (end < tie.to()) {
                int start = end++;
                while (end < tie.to() && words[end] == words[start]) {
                    end++;
                }
                if (end - start > 1 && (words[start] & 0xFF) > WORD_BYTES) {
                    ties.push(new Tie(start, end, tie.depth() + WORD_BYTES));
                } else {
                    for (int i = start; i < end; i++) {
                        ranks[rows[i]] = start;
                    }
                }
            }
        }
        return ranks;
    }

    private static long word(BytesVector text, int row, int depth) {
        int start = text.starts()[row] + depth;
        int left = text.lengths()[row] - depth;
        long word = 0;
        for (int i = 0; i < WORD_BYTES; i++) {
            word = word << 8 | (i < left ? text.data()[start + i] & 0xFF : 0);
        }
        return word << 8 | Math.min(left, WORD_BYTES + 1);
    }
}
