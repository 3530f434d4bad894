package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.type.TextLimit;
import java.util.Arrays;
import org.apache.parquet.format.Type;

/** Values in the plain encoding. Text and binary values are slices of the page, which is not copied. */
final class PlainValues implements PageValues {
    private static final String CUT_SHORT = "a page is damaged: it holds fewer values than its header states";

    /** With more values than this between two wanted ones, it pays to branch. */
    private static final int SPARSE = 16;

    private final FileColumn column;
    private final byte[] data;
    private final int start;
    private final int end;
    private final int width;
    /** The average length of the page's values, which in a column of codes is every value's. */
    private final int usualLength;

    // Values of varying length can only be found by walking over those before them.
    private int nextPosition;
    private int nextOffset;

    PlainValues(FileColumn column, byte[] data, int start, int end, int count) {
        this.column = column;
        this.data = data;
        this.start = start;
        this.end = end;
        this.width = column.width();
        this.nextOffset = start;
        this.usualLength = Math.max(0, (end - start) / Math.max(1, count) - Integer.BYTES);
        long leastBytes = switch (column.storage()) {
            case BOOLEAN -> (count + 7L) / Byte.SIZE;
            case BYTE_ARRAY -> (long) count * Integer.BYTES;
            default -> (long) count * width;
        };
        UnreadableException.check(count >= 0 && leastBytes <= end - start, CUT_SHORT);
        checkLength(width);
        if (end - start > TextLimit.BYTES && column.storage() == Type.BYTE_ARRAY) {
            for (int i = 0, offset = start; i < count; i++, offset = skip(offset, 1)) {
                checkLength(lengthAt(offset));
            }
        }
    }

    static void checkLength(int length) {
        if (length > TextLimit.BYTES) {
            throw new UnreadableException(ErrorCode.LIMIT_EXCEEDED, "a value is longer than 64 MB");
        }
    }

    @Override
    public FlatVector range(int from, int count) {
        return StoredValues.interpret(
                column,
                switch (column.storage()) {
                    case INT64 -> longs(from, count);
                    case BYTE_ARRAY -> slices(from, count);
                    default -> stored(Gather.range(from, from + count));
                });
    }

    @Override
    public FlatVector pick(int[] positions) {
        return StoredValues.interpret(column, stored(positions));
    }

    private FlatVector stored(int[] positions) {
        return switch (column.storage()) {
            case BOOLEAN -> booleans(positions);
            case INT32 -> ints(positions);
            case INT64 -> longs(positions);
            case FLOAT -> floats(positions);
            case DOUBLE -> doubles(positions);
            case BYTE_ARRAY -> slices(positions);
            case INT96, FIXED_LEN_BYTE_ARRAY -> fixedSlices(positions);
        };
    }

    private BooleanVector booleans(int[] positions) {
        boolean[] values = new boolean[positions.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = ((data[start + (positions[i] >>> 3)] >> (positions[i] & 7)) & 1) != 0;
        }
        return new BooleanVector(values, null);
    }

    private LongVector ints(int[] positions) {
        long[] values = new long[positions.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = Words.getInt(data, start + positions[i] * Integer.BYTES);
        }
        return new LongVector(values, null);
    }

    private LongVector longs(int from, int count) {
        long[] values = new long[count];
        Words.view(data, start + from * Long.BYTES, count * Long.BYTES)
                .asLongBuffer()
                .get(values);
        return new LongVector(values, null);
    }

    private LongVector longs(int[] positions) {
        long[] values = new long[positions.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = Words.getLong(data, start + positions[i] * Long.BYTES);
        }
        return new LongVector(values, null);
    }

    private DoubleVector floats(int[] positions) {
        double[] values = new double[positions.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = Float.intBitsToFloat(Words.getInt(data, start + positions[i] * Float.BYTES));
        }
        return new DoubleVector(values, null);
    }

    private DoubleVector doubles(int[] positions) {
        double[] values = new double[positions.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = Double.longBitsToDouble(Words.getLong(data, start + positions[i] * Double.BYTES));
        }
        return new DoubleVector(values, null);
    }

    private BytesVector fixedSlices(int[] positions) {
        int[] starts = new int[positions.length];
        int[] lengths = new int[positions.length];
        for (int i = 0; i < starts.length; i++) {
            starts[i] = start + positions[i] * width;
        }
        Arrays.fill(lengths, width);
        return new BytesVector(data, starts, lengths, null);
    }

    private BytesVector slices(int from, int count) {
        int[] starts = new int[count];
        int[] lengths = new int[count];
        int offset = skip(nextOffset, from - nextPosition);
        for (int i = 0; i < count; i++) {
            int length = lengthAt(offset);
            starts[i] = offset + Integer.BYTES;
            lengths[i] = length;
            offset += Integer.BYTES + length;
        }
        nextOffset = offset;
        nextPosition = from + count;
        return new BytesVector(data, starts, lengths, null);
    }

    private BytesVector slices(int[] positions) {
        if (positions.length > 0 && (positions[positions.length - 1] - nextPosition) / SPARSE > positions.length) {
            return sparseSlices(positions);
        }
        int[] starts = new int[positions.length];
        int[] lengths = new int[positions.length];
        int offset = nextOffset;
        int position = nextPosition;
        // Each value passed is noted in the next free place, and kept only if it is wanted, to spare a branch.
        for (int found = 0; found < positions.length; position++) {
            int length = lengthAt(offset);
            starts[found] = offset + Integer.BYTES;
            lengths[found] = length;
            offset += Integer.BYTES + length;
            found += (positions[found] - position - 1) >>> 31;
        }
        nextOffset = offset;
        nextPosition = position;
        return new BytesVector(data, starts, lengths, null);
    }

    private BytesVector sparseSlices(int[] positions) {
        int[] starts = new int[positions.length];
        int[] lengths = new int[positions.length];
        for (int i = 0; i < positions.length; i++) {
            int offset = skip(nextOffset, positions[i] - nextPosition);
            starts[i] = offset + Integer.BYTES;
            lengths[i] = lengthAt(offset);
            nextOffset = starts[i] + lengths[i];
            nextPosition = positions[i] + 1;
        }
        return new BytesVector(data, starts, lengths, null);
    }

    private int skip(int from, int count) {
        int offset = from;
        int i = 0;
        // While the lengths are as expected, finding one does not wait for the one before it to be loaded.
        for (; i < count && offset < end && Words.getInt(data, offset) == usualLength; i++) {
            offset += Integer.BYTES + usualLength;
        }
        for (; i < count; i++) {
            offset += Integer.BYTES + lengthAt(offset);
        }
        return offset;
    }

    private int lengthAt(int offset) {
        int length = Words.getInt(data, offset);
        UnreadableException.check(length >= 0 && length <= end - offset - Integer.BYTES, CUT_SHORT);
        return length;
    }
}
