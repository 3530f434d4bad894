package dev.daybook.adapters.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.planner.type.ColumnType;
import java.util.UUID;

/** Turns stored values, none of them NULL, into values of their column's type, refusing those that it cannot hold. */
final class StoredValues {
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final long HIGH_BITS = 0x8080808080808080L;

    /** With more bytes than this for each wanted value, checking the values is cheaper than checking all between. */
    private static final int SPARSE_BYTES = 256;

    private StoredValues() {}

    /** May change {@code stored} in place. Its slices, if it has any, ascend. */
    static FlatVector interpret(FileColumn column, FlatVector stored) {
        return switch (column.meaning()) {
            case AS_STORED, UNORDERED, ALWAYS_NULL -> stored;
            case TEXT -> text((BytesVector) stored);
            case UUID -> uuids((BytesVector) stored);
            case UNSIGNED_32 -> unsignedInts((LongVector) stored);
            case UNSIGNED_64 -> StoredDecimals.unsigned((LongVector) stored, column.type());
            case DECIMAL -> StoredDecimals.signed(stored, column.type());
            case FLOAT16 -> halfFloats((BytesVector) stored);
            case MILLIS -> withinRange(column, fromMillis((LongVector) stored));
            case MICROS -> withinRange(column, (LongVector) stored);
            case NANOS -> withinRange(column, fromNanos((LongVector) stored));
            case INT96 -> fromInt96((BytesVector) stored);
        };
    }

    private static BytesVector text(BytesVector text) {
        int count = text.size();
        if (count == 0) {
            return text;
        }
        // The lengths between short values are ASCII too, so one pass over the whole stretch usually settles it.
        int from = text.starts()[0];
        int to = text.starts()[count - 1] + text.lengths()[count - 1];
        if ((to - from) / count > SPARSE_BYTES || !isAscii(text.data(), from, to)) {
            checkEach(text.data(), text.starts(), text.lengths());
        }
        return text;
    }

    private static void checkEach(byte[] data, int[] starts, int[] lengths) {
        for (int i = 0; i < starts.length; i++) {
            if (!isAscii(data, starts[i], starts[i] + lengths[i]) && !Utf8.isWellFormed(data, starts[i], lengths[i])) {
                String start = new String(data, starts[i], Math.min(lengths[i], 40), UTF_8);
                throw new UnreadableException("the text \"" + start + "\" is not valid UTF-8");
            }
        }
    }

    private static boolean isAscii(byte[] data, int from, int to) {
        long seen = 0;
        int at = from;
        for (; at < to - Long.BYTES; at += Long.BYTES) {
            seen |= Words.getLong(data, at);
        }
        return ((seen | Words.head(data, at, to - at)) & HIGH_BITS) == 0;
    }

    private static FlatVector uuids(BytesVector stored) {
        VectorBuilder text = new VectorBuilder(ColumnType.STRING, stored.size());
        for (int start : stored.starts()) {
            long high = Words.getBigEndianLong(stored.data(), start);
            text.add(new UUID(high, Words.getBigEndianLong(stored.data(), start + Long.BYTES)).toString());
        }
        return text.build();
    }

    private static LongVector unsignedInts(LongVector stored) {
        long[] values = stored.values();
        for (int i = 0; i < values.length; i++) {
            values[i] &= 0xFFFF_FFFFL;
        }
        return stored;
    }

    private static DoubleVector halfFloats(BytesVector stored) {
        double[] values = new double[stored.size()];
        for (int i = 0; i < values.length; i++) {
            int bits = (int) Words.head(stored.data(), stored.starts()[i], Short.BYTES);
            int exponent = (bits >> 10) & 0x1F;
            double fraction = bits & 0x3FF;
            double magnitude = switch (exponent) {
                case 0 -> Math.scalb(fraction, -24);
                case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
                default -> Math.scalb(fraction + 0x400, exponent - 25);
            };
            values[i] = (bits & 0x8000) == 0 ? magnitude : -magnitude;
        }
        return new DoubleVector(values, null);
    }

    private static LongVector fromMillis(LongVector stored) {
        long[] values = stored.values();
        for (int i = 0; i < values.length; i++) {
            if (values[i] > Long.MAX_VALUE / 1000 || values[i] < Long.MIN_VALUE / 1000) {
                throw new UnreadableException("a time of " + values[i] + " milliseconds is out of range");
            }
            values[i] *= 1000;
        }
        return stored;
    }

    private static LongVector fromNanos(LongVector stored) {
        long[] values = stored.values();
        for (int i = 0; i < values.length; i++) {
            values[i] = Math.floorDiv(values[i], 1000);
        }
        return stored;
    }

    private static LongVector fromInt96(BytesVector stored) {
        long[] values = new long[stored.size()];
        for (int i = 0; i < values.length; i++) {
            long micros = Math.floorDiv(Words.getLong(stored.data(), stored.starts()[i]), 1000);
            int day = Words.getInt(stored.data(), stored.starts()[i] + Long.BYTES);
            try {
                values[i] = Math.addExact(Math.multiplyExact(day - JULIAN_DAY_OF_EPOCH, MICROS_PER_DAY), micros);
            } catch (ArithmeticException e) {
                throw new UnreadableException("a timestamp on Julian day " + day + " is out of range");
            }
        }
        return new LongVector(values, null);
    }

    private static LongVector withinRange(FileColumn column, LongVector micros) {
        if (column.type().kind() == ColumnType.Kind.TIME) {
            for (long value : micros.values()) {
                if (value < 0 || value >= MICROS_PER_DAY) {
                    throw new UnreadableException("a time of " + value + " microseconds is not within a day");
                }
            }
        }
        return micros;
    }
}
