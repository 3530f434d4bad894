package dev.daybook.planner.standard;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.function.ScalarFunction;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The functions that the standard form needs beyond those of expressions. */
public enum FormFunction implements ScalarFunction {
    /** An integer that sorts and groups as a double does in Daybook. */
    DOUBLE_KEY,
    /** Undoes {@link #DOUBLE_KEY}. */
    KEY_DOUBLE,
    /** A total as it is, or {@code OVERFLOW} if it has more digits than its type. */
    FIT,
    /** A host's decimal, of whatever scale, as the call's type without loss. */
    READ_DECIMAL,
    /** {@code (amount, weight, total)}: the amount's share, rounded toward zero. */
    SHARE,
    /** {@code (amount, weight, total)}: what {@link #SHARE} rounded away, as a number that ranks the shares. */
    SHARE_REMAINDER,
    /** {@code (share, amount, sum of shares, rank)}: the share, and a unit more if one is left for that rank. */
    SHARE_COMPLETED,
    /** {@code (place, rows, buckets)}: the NTILE of a row, whose place counts from 1. */
    BUCKET;

    @Override
    public Object apply(List<@Nullable Object> arguments, List<ColumnType> argumentTypes, ColumnType resultType) {
        IntFunction<Object> in = index -> requireNonNull(arguments.get(index));
        IntFunction<BigInteger> units = index -> Values.toDecimal(in.apply(index))
                .movePointRight(argumentTypes.get(index).scale())
                .toBigIntegerExact();
        return switch (this) {
            case DOUBLE_KEY -> flipped(Double.doubleToLongBits((Double) in.apply(0) + 0.0));
            case KEY_DOUBLE -> Double.longBitsToDouble(flipped((Long) in.apply(0)));
            case FIT -> Conversions.fit((BigDecimal) in.apply(0), resultType);
            case READ_DECIMAL -> Conversions.lossless(Values.format(in.apply(0)), ColumnType.STRING, resultType);
            case SHARE -> ofUnits(units.apply(0).multiply(units.apply(1)).divide(units.apply(2)), resultType);
            case SHARE_REMAINDER ->
                new BigDecimal(units.apply(0).abs().multiply(units.apply(1)).remainder(units.apply(2)));
            case SHARE_COMPLETED -> {
                BigInteger left = units.apply(1).subtract(units.apply(2));
                int extra = left.abs().compareTo(units.apply(3)) >= 0 ? left.signum() : 0;
                yield ofUnits(units.apply(0).add(BigInteger.valueOf(extra)), resultType);
            }
            case BUCKET -> bucket((Long) in.apply(0) - 1, (Long) in.apply(1), (Long) in.apply(2));
        };
    }

    /** The bits of a negative double count the wrong way. */
    private static long flipped(long bits) {
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }

    private static Object ofUnits(BigInteger units, ColumnType type) {
        return Conversions.fit(new BigDecimal(units, type.scale()), type);
    }

    /** The bucket, from 1, of the row that has so many before it. The first buckets take one row more than the others. */
    public static long bucket(long before, long rows, long buckets) {
        long each = rows / buckets;
        long larger = rows % buckets;
        long inLarger = larger * (each + 1);
        return 1 + (before < inLarger ? before / (each + 1) : larger + (before - inLarger) / each);
    }
}
