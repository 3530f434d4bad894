package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.DictionaryVector;
import java.util.Arrays;

/** Values stored as positions in their chunk's dictionary. */
final class DictionaryIds implements PageValues {
    private final ChunkDictionary dictionary;
    private final byte[] data;
    private final int bitWidth;
    private final RunCursor runs;

    DictionaryIds(ChunkDictionary dictionary, byte[] data, int start, int end) {
        this.dictionary = dictionary;
        this.data = data;
        // A page of nothing but NULLs may leave out even the width.
        this.bitWidth = start < end ? data[start] & 0xFF : 0;
        UnreadableException.check(bitWidth <= Integer.SIZE, "a page is damaged: its values are too wide");
        this.runs = new RunCursor(data, start + 1, end, bitWidth);
    }

    @Override
    public DictionaryVector range(int from, int count) {
        int[] ids = new int[count];
        for (int done = 0; done < count; ) {
            runs.seek(from + done);
            int to = Math.min(count, runs.end() - from);
            if (runs.isPacked()) {
                BitPacking.unpack(data, runs.packedOffset(), bitWidth, from + done - runs.start(), ids, done, to);
            } else {
                Arrays.fill(ids, done, to, runs.repeated());
            }
            done = to;
        }
        return dictionary.vector(ids);
    }

    @Override
    public DictionaryVector pick(int[] positions) {
        int[] ids = new int[positions.length];
        for (int done = 0; done < ids.length; ) {
            runs.seek(positions[done]);
            done = runs.isPacked() ? pickPacked(positions, done, ids) : pickRepeated(positions, done, ids);
        }
        return dictionary.vector(ids);
    }

    private int pickPacked(int[] positions, int from, int[] ids) {
        int offset = runs.packedOffset();
        int start = runs.start();
        int end = runs.end();
        int at = from;
        for (; at < positions.length && positions[at] < end; at++) {
            ids[at] = BitPacking.get(data, offset, bitWidth, positions[at] - start);
        }
        return at;
    }

    private int pickRepeated(int[] positions, int from, int[] ids) {
        int id = runs.repeated();
        int end = runs.end();
        int at = from;
        for (; at < positions.length && positions[at] < end; at++) {
            ids[at] = id;
        }
        return at;
    }
}
