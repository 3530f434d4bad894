package dev.daybook.engine.expression;

import dev.daybook.planner.type.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * Divides unscaled decimals. A quotient that is rounded to its own scale and then to a smaller one can be had in one
 * step, which matters because a quotient's eighteen decimals rarely fit a long.
 */
final class Quotients {
    private static final long UNFIT = Long.MIN_VALUE;

    private Quotients() {}

    /** The quotients of a division as a type that has at most the division's own scale. */
    static Kernel kernel(Signature division, ColumnType result) {
        int shift = result.scale() + division.type(1).scale() - division.type(0).scale();
        int guardDigits = division.result().scale() - result.scale();
        int digits = Math.min(division.result().integerDigits(), result.integerDigits()) + result.scale();
        return operands -> {
            long[] quotients = divide(operands, shift, guardDigits);
            return quotients != null && Longs.haveDigits(quotients, digits) ? operands.result(quotients) : null;
        };
    }

    /**
     * Each dividend times ten to the power of {@code shift}, divided by its divisor and rounded half away from zero, or
     * null if one fails or does not fit.
     *
     * @param guardDigits how many more decimals the quotient is first rounded to
     */
    private static long @Nullable [] divide(Operands operands, int shift, int guardDigits) {
        long[] dividends = operands.longs(0);
        long[] divisors = shift < 0 ? Longs.shift(operands.longs(1), -shift) : operands.storedLongs(1);
        if (divisors == null) {
            return null;
        }
        long[] quotients = new long[dividends.length];
        for (int row = 0; row < quotients.length; row++) {
            if (!operands.isNull(row)) {
                long magnitude = divide(Math.abs(dividends[row]), Math.abs(divisors[row]), shift, guardDigits);
                if (magnitude == UNFIT) {
                    return null;
                }
                long sign = (dividends[row] ^ divisors[row]) >> 63;
                quotients[row] = (magnitude ^ sign) - sign;
            }
        }
        return quotients;
    }

    /** Long division, which brings down as many digits at a time as there is room for. */
    private static long divide(long dividend, long divisor, int shift, int guardDigits) {
        if (dividend < 0 || divisor <= 0) {
            return UNFIT;
        }
        long quotient = 0;
        long remainder = dividend;
        int digitsLeft = Math.max(0, shift);
        do {
            int digits = Math.min(digitsLeft, spareDigits(remainder));
            if (digits > spareDigits(quotient) || (digits == 0 && digitsLeft > 0 && remainder < divisor)) {
                return UNFIT;
            }
            remainder *= Longs.powerOfTen(digits);
            long part = remainder / divisor;
            quotient = quotient * Longs.powerOfTen(digits) + part;
            remainder -= part * divisor;
            digitsLeft -= digits;
        } while (digitsLeft > 0);

        // A fraction just short of a half is rounded up to it by the first rounding, and then up again.
        long shortfall = divisor - remainder - remainder;
        long tolerance = guardDigits == 0 || guardDigits > Longs.MAX_DIGITS || divisor < Longs.powerOfTen(guardDigits)
                ? 0
                : divisor / Longs.powerOfTen(guardDigits);
        long rounded = quotient + (shortfall <= tolerance ? 1 : 0);
        return quotient < 0 || rounded < 0 ? UNFIT : rounded;
    }

    /** A number of zeros that can surely be appended, from 3/10 being less than the digits in a bit. */
    private static int spareDigits(long value) {
        return (Long.numberOfLeadingZeros(value) - 1) * 3 / 10;
    }
}
