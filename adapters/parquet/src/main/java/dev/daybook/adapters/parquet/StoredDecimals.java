package dev.daybook.adapters.parquet;

import com.google.common.math.LongMath;
import com.google.common.primitives.UnsignedLong;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.planner.type.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Turns stored decimals into longs while they fit, and holds them to the precision that their column declares. */
final class StoredDecimals {
    /** A long can hold any number of this many digits. */
    static final int LONG_DIGITS = 18;

    private static final int LONGEST_SHOWN_BITS = 256;

    private StoredDecimals() {}

    static FlatVector signed(FlatVector stored, ColumnType type) {
        FlatVector values = stored instanceof BytesVector bytes ? fromBytes(bytes, type) : stored;
        if (values instanceof WideVector wide) {
            checkPrecision(wide.values(), type);
        } else if (type.precision() <= LONG_DIGITS) {
            checkPrecision(((LongVector) values).values(), type);
        }
        return values;
    }

    static FlatVector unsigned(LongVector stored, ColumnType type) {
        long signs = 0;
        for (long value : stored.values()) {
            signs |= value;
        }
        if (signs >= 0) {
            return stored;
        }
        VectorBuilder wide = new VectorBuilder(type, stored.size());
        for (long value : stored.values()) {
            wide.addUnscaled(UnsignedLong.fromLongBits(value).bigIntegerValue());
        }
        return wide.build();
    }

    /** The bytes are big-endian two's complement, in a buffer with slack. */
    private static FlatVector fromBytes(BytesVector stored, ColumnType type) {
        byte[] data = stored.data();
        int[] starts = stored.starts();
        int[] lengths = stored.lengths();
        long[] values = new long[starts.length];
        for (int i = 0; i < values.length; i++) {
            int length = lengths[i];
            if (length > Long.BYTES) {
                values[i] = Words.getBigEndianLong(data, starts[i] + length - Long.BYTES);
                if (length > 2 * Long.BYTES || leading(data, starts[i], length - Long.BYTES) != values[i] >> 63) {
                    return widened(stored, type);
                }
            } else {
                UnreadableException.check(length > 0, "a decimal has no digits");
                values[i] = leading(data, starts[i], length);
            }
        }
        return new LongVector(values, null);
    }

    private static long leading(byte[] data, int start, int length) {
        return Words.getBigEndianLong(data, start) >> (Long.SIZE - length * Byte.SIZE);
    }

    private static FlatVector widened(BytesVector stored, ColumnType type) {
        VectorBuilder wide = new VectorBuilder(type, stored.size());
        for (int i = 0; i < stored.size(); i++) {
            UnreadableException.check(stored.lengths()[i] > 0, "a decimal has no digits");
            wide.addUnscaled(new BigInteger(stored.data(), stored.starts()[i], stored.lengths()[i]));
        }
        return wide.build();
    }

    private static void checkPrecision(long[] values, ColumnType type) {
        long limit = LongMath.pow(10, type.precision());
        for (long value : values) {
            if (value >= limit || value <= -limit) {
                throw tooLarge(BigInteger.valueOf(value), type);
            }
        }
    }

    private static void checkPrecision(BigInteger[] values, ColumnType type) {
        BigInteger limit = BigInteger.TEN.pow(type.precision());
        for (BigInteger value : values) {
            if (value.abs().compareTo(limit) >= 0) {
                throw tooLarge(value, type);
            }
        }
    }

    private static UnreadableException tooLarge(BigInteger unscaled, ColumnType type) {
        // Printing megabytes of digits would take minutes.
        String number = unscaled.bitLength() > LONGEST_SHOWN_BITS
                ? "a very long number"
                : new BigDecimal(unscaled, type.scale()).toPlainString();
        return new UnreadableException(number + " does not fit " + type);
    }
}
