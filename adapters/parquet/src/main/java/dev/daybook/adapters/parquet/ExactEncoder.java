package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Encodes integers, decimals, dates and times. */
final class ExactEncoder extends PlainEncoder {
    private final OutputColumn column;
    private final int width;
    private @Nullable BigInteger min;
    private @Nullable BigInteger max;

    ExactEncoder(OutputColumn column) {
        this.column = column;
        this.width = switch (column.storage()) {
            case INT32 -> Integer.BYTES;
            case INT64 -> Long.BYTES;
            default -> column.element().getType_length();
        };
    }

    @Override
    void add(FlatVector values) {
        if (values.size() == 0) {
            return;
        }
        int at = encoded.extend((long) values.size() * width);
        if (values instanceof WideVector wide) {
            for (BigInteger value : wide.values()) {
                widenBounds(value);
                System.arraycopy(toBytes(value), 0, encoded.data(), at, width);
                at += width;
            }
            return;
        }
        long[] longs = ((LongVector) values).values();
        widenBounds(longs);
        switch (column.storage()) {
            case INT32 -> putInts(longs, encoded.data(), at);
            case INT64 ->
                Words.view(encoded.data(), at, longs.length * width)
                        .asLongBuffer()
                        .put(longs);
            default -> putBigEndian(longs, encoded.data(), at);
        }
    }

    @Override
    void moveBoundsTo(Statistics statistics) {
        if (min != null && max != null) {
            setExactBounds(statistics, toBytes(min), toBytes(max));
        }
        min = null;
        max = null;
    }

    private static void putInts(long[] values, byte[] out, int start) {
        for (int i = 0; i < values.length; i++) {
            Words.putInt(out, start + i * Integer.BYTES, (int) values[i]);
        }
    }

    /** The width is between one word and two: the sign fills the first, and the value overwrites from the end. */
    private void putBigEndian(long[] values, byte[] out, int start) {
        for (int i = 0, at = start; i < values.length; i++, at += width) {
            Words.putLong(out, at, values[i] >> 63);
            Words.putLong(out, at + width - Long.BYTES, Long.reverseBytes(values[i]));
        }
    }

    private byte[] toBytes(BigInteger value) {
        if (width <= Long.BYTES) {
            return littleEndian(value.longValue(), width);
        }
        byte[] shortest = value.toByteArray();
        byte[] bytes = new byte[width];
        Arrays.fill(bytes, (byte) (value.signum() < 0 ? -1 : 0));
        System.arraycopy(shortest, 0, bytes, width - shortest.length, shortest.length);
        return bytes;
    }

    private void widenBounds(long[] values) {
        long low = values[0];
        long high = low;
        for (long value : values) {
            low = Math.min(low, value);
            high = Math.max(high, value);
        }
        widenBounds(BigInteger.valueOf(low));
        widenBounds(BigInteger.valueOf(high));
    }

    private void widenBounds(BigInteger value) {
        if (min == null || value.compareTo(min) < 0) {
            min = checkFits(value);
        }
        if (max == null || value.compareTo(max) > 0) {
            max = checkFits(value);
        }
    }

    /** A value too large for its storage would otherwise lose its leading digits without a word. */
    private BigInteger checkFits(BigInteger value) {
        ColumnType type = column.type();
        BigDecimal number = new BigDecimal(value, type.scale());
        boolean isDecimal = type.kind() == ColumnType.Kind.DECIMAL;
        if (isDecimal ? number.precision() > type.precision() : value.bitLength() >= width * Byte.SIZE) {
            Object shown = isDecimal ? number.toPlainString() : Boxing.fromLong(value.longValue(), type);
            throw Fault.of(
                            ErrorCode.OVERFLOW,
                            "column \"" + column.name() + "\" holds " + shown + ", which does not fit a Parquet "
                                    + type)
                    .toException();
        }
        return value;
    }
}
