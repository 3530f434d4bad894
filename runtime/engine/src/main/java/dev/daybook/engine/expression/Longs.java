package dev.daybook.engine.expression;

import com.google.common.math.LongMath;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Exact arithmetic on arrays of unscaled decimals. A null result means that some value does not fit a long. */
final class Longs {
    /** The digits that always fit a long. */
    static final int MAX_DIGITS = 18;

    private static final long[] POWERS_OF_TEN = new long[MAX_DIGITS + 1];
    private static final long[] RECIPROCALS = new long[MAX_DIGITS + 1];

    /** The bits of a dividend for which multiplying by a reciprocal is exact. */
    private static final int DIVIDEND_BITS = 62;

    static {
        POWERS_OF_TEN[0] = 1;
        for (int digits = 1; digits <= MAX_DIGITS; digits++) {
            long power = POWERS_OF_TEN[digits - 1] * 10;
            POWERS_OF_TEN[digits] = power;
            BigInteger one = BigInteger.ONE.shiftLeft(DIVIDEND_BITS + bitLength(power));
            RECIPROCALS[digits] = one.divide(BigInteger.valueOf(power)).longValueExact() + 1;
        }
    }

    private Longs() {}

    static long powerOfTen(int digits) {
        return POWERS_OF_TEN[digits];
    }

    /** Whether every value has at most that many digits. */
    static boolean haveDigits(long[] values, int digits) {
        return digits > MAX_DIGITS || areWithin(values, POWERS_OF_TEN[digits] - 1);
    }

    /** Multiplies by a power of ten, rounding half away from zero if that is negative. */
    static long @Nullable [] shift(long[] values, int digits) {
        if (digits == 0) {
            return values;
        } else if (Math.abs(digits) > MAX_DIGITS) {
            return null;
        } else if (digits < 0) {
            return areWithin(values, 1L << (DIVIDEND_BITS - 1)) ? dropDigits(values, -digits) : null;
        }
        long factor = POWERS_OF_TEN[digits];
        return areWithin(values, Long.MAX_VALUE / factor) ? times(values, factor) : null;
    }

    /** Drops at most {@link #MAX_DIGITS} digits. */
    static long @Nullable [] round(long[] values, int digits, RoundingMode mode) {
        if (mode == RoundingMode.HALF_UP) {
            return shift(values, -digits);
        }
        long[] rounded = new long[values.length];
        for (int i = 0; i < rounded.length; i++) {
            rounded[i] = LongMath.divide(values[i], POWERS_OF_TEN[digits], mode);
        }
        return rounded;
    }

    static long[] filled(int size, long value) {
        long[] values = new long[size];
        Arrays.fill(values, value);
        return values;
    }

    static long @Nullable [] add(long[] left, long[] right) {
        long[] sums = new long[left.length];
        long overflow = 0;
        for (int i = 0; i < sums.length; i++) {
            long sum = left[i] + right[i];
            overflow |= (left[i] ^ sum) & (right[i] ^ sum);
            sums[i] = sum;
        }
        return overflow < 0 ? null : sums;
    }

    static long @Nullable [] subtract(long[] left, long[] right) {
        long[] differences = new long[left.length];
        long overflow = 0;
        for (int i = 0; i < differences.length; i++) {
            long difference = left[i] - right[i];
            overflow |= (left[i] ^ right[i]) & (left[i] ^ difference);
            differences[i] = difference;
        }
        return overflow < 0 ? null : differences;
    }

    static long @Nullable [] multiply(long[] left, long[] right) {
        long[] products = new long[left.length];
        long overflow = 0;
        for (int i = 0; i < products.length; i++) {
            long product = left[i] * right[i];
            overflow |= Math.multiplyHigh(left[i], right[i]) ^ (product >> 63);
            products[i] = product;
        }
        return overflow != 0 ? null : products;
    }

    static long @Nullable [] negate(long[] values) {
        return subtract(new long[values.length], values);
    }

    static long @Nullable [] abs(long[] values) {
        long[] magnitudes = new long[values.length];
        long overflow = 0;
        for (int i = 0; i < magnitudes.length; i++) {
            long sign = values[i] >> 63;
            long magnitude = (values[i] ^ sign) - sign;
            overflow |= magnitude;
            magnitudes[i] = magnitude;
        }
        return overflow < 0 ? null : magnitudes;
    }

    /** The bound must be below half the range of a long. */
    static boolean areWithin(long[] values, long bound) {
        long outside = 0;
        for (long value : values) {
            outside |= (bound - value) | (bound + value);
        }
        return outside >= 0;
    }

    private static long[] times(long[] values, long factor) {
        long[] products = new long[values.length];
        for (int i = 0; i < products.length; i++) {
            products[i] = values[i] * factor;
        }
        return products;
    }

    /** Multiplies by a reciprocal, as the compiler would for a constant divisor: a division takes five times as long. */
    private static long[] dropDigits(long[] values, int digits) {
        long half = POWERS_OF_TEN[digits] / 2;
        long reciprocal = RECIPROCALS[digits];
        int shift = DIVIDEND_BITS + bitLength(POWERS_OF_TEN[digits]) - Long.SIZE;
        long[] rounded = new long[values.length];
        for (int i = 0; i < rounded.length; i++) {
            long sign = values[i] >> 63;
            long quotient = Math.multiplyHigh((values[i] ^ sign) - sign + half, reciprocal) >> shift;
            rounded[i] = (quotient ^ sign) - sign;
        }
        return rounded;
    }

    private static int bitLength(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }
}
