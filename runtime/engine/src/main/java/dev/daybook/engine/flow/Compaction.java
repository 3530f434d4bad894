package dev.daybook.engine.flow;

import com.google.common.primitives.Ints;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.Vector;
import java.util.List;

/** Copies values that will be kept for a while, since a few rows would keep a whole page or dictionary alive. */
public final class Compaction {
    private Compaction() {}

    static Batch of(Batch batch, boolean copyText) {
        return new Batch(
                batch.size(),
                batch.columns().stream().map(vector -> of(vector, copyText)).toList());
    }

    private static Vector of(Vector vector, boolean copyText) {
        if (vector instanceof DictionaryVector dictionary
                && dictionary.entries().size() > dictionary.size()) {
            return of(dictionary.flatten(), copyText);
        }
        return copyText && vector instanceof BytesVector text ? bytes(List.of(text), text.size()) : vector;
    }

    /** The pieces one after another, in an array of their own. */
    public static BytesVector bytes(List<BytesVector> pieces, int size) {
        long total = 0;
        for (BytesVector piece : pieces) {
            for (int length : piece.lengths()) {
                total += length;
            }
        }
        byte[] data = new byte[Ints.saturatedCast(total)];
        int[] starts = new int[size];
        int[] lengths = new int[size];
        boolean[] nulls = pieces.stream().anyMatch(BytesVector::mayHaveNulls) ? new boolean[size] : null;
        int row = 0;
        int end = 0;
        for (BytesVector piece : pieces) {
            System.arraycopy(piece.lengths(), 0, lengths, row, piece.size());
            if (nulls != null && piece.nulls() != null) {
                System.arraycopy(piece.nulls(), 0, nulls, row, piece.size());
            }
            for (int start : piece.starts()) {
                System.arraycopy(piece.data(), start, data, end, lengths[row]);
                starts[row] = end;
                end += lengths[row++];
            }
        }
        return new BytesVector(data, starts, lengths, nulls);
    }
}
