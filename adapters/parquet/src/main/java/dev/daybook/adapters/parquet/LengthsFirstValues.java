package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.Vector;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.ValuesReader;

/** Text or binary values whose lengths all come first. Like plain ones, they are slices of the page. */
final class LengthsFirstValues implements PageValues {
    private final FileColumn column;
    private final byte[] data;
    /** Where each value starts, and then where the last one ends. */
    private final int[] offsets;

    LengthsFirstValues(FileColumn column, byte[] data, int start, int end, int count) throws IOException {
        this.column = column;
        this.data = data;
        ByteBufferInputStream in = ByteBufferInputStream.wrap(
                ByteBuffer.wrap(data, start, end - start).slice());
        ValuesReader lengths = DeltaEncodings.numbers(in, count);
        offsets = new int[count + 1];
        offsets[0] = end - in.available();
        for (int i = 0; i < count; i++) {
            int length = lengths.readInteger();
            UnreadableException.check(
                    length >= 0 && length <= end - offsets[i], "a page is damaged: its lengths disagree");
            PlainValues.checkLength(length);
            offsets[i + 1] = offsets[i] + length;
        }
    }

    @Override
    public Vector range(int from, int count) {
        return pick(Gather.range(from, from + count));
    }

    @Override
    public Vector pick(int[] positions) {
        int[] starts = Gather.ints(offsets, positions);
        int[] lengths = new int[positions.length];
        for (int i = 0; i < lengths.length; i++) {
            lengths[i] = offsets[positions[i] + 1] - starts[i];
        }
        return StoredValues.interpret(column, new BytesVector(data, starts, lengths, null));
    }
}
