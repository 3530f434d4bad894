package dev.daybook.engine.lookup;

import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.planner.type.ColumnType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Splits amounts into parts that sum to them exactly. A negative amount splits as its positive twin does, so that a
 * posting and its reversal cancel part by part.
 */
final class LargestRemainders {
    /** Up to this many parts, counting the larger remainders beats sorting them. */
    private static final int FEW_PARTS = 16;

    private final FlatVector weights;
    private final int[] owners;

    /** Neighbours with the same owner share one amount. No weight is NULL or negative, and no owner's are all zero. */
    LargestRemainders(FlatVector weights, int[] owners) {
        this.weights = weights;
        this.owners = owners;
    }

    /** Each row holds its owner's whole amount. A NULL gives NULL parts. */
    FlatVector split(FlatVector amounts, ColumnType type) {
        if (amounts instanceof LongVector whole && weights instanceof LongVector by) {
            try {
                return new LongVector(splitLongs(whole, by.values()), whole.nulls());
            } catch (ArithmeticException e) {
                // A product does not fit a long.
            }
        }
        VectorBuilder parts = new VectorBuilder(type, owners.length);
        for (int start = 0; start < owners.length; start = endOf(start)) {
            if (amounts.isNull(start)) {
                IntStream.range(start, endOf(start)).forEach(part -> parts.addNull());
            } else {
                splitWide(wide(amounts, start), start, endOf(start)).forEach(parts::addUnscaled);
            }
        }
        return parts.build();
    }

    private int endOf(int start) {
        int end = start + 1;
        while (end < owners.length && owners[end] == owners[start]) {
            end++;
        }
        return end;
    }

    private long[] splitLongs(LongVector amounts, long[] by) {
        long[] parts = new long[owners.length];
        long[] remainders = new long[owners.length];
        int end = 0;
        while (end < owners.length) {
            int start = end;
            end = endOf(start);
            long amount = amounts.isNull(start) ? 0 : amounts.values()[start];
            long size = Math.absExact(amount);
            long total = 0;
            for (int i = start; i < end; i++) {
                total = Math.addExact(total, by[i]);
            }
            long left = size;
            for (int i = start; i < end; i++) {
                long product = Math.multiplyExact(size, by[i]);
                parts[i] = product / total;
                remainders[i] = product - parts[i] * total;
                left -= parts[i];
            }
            handOut((int) left, remainders, parts, start, end);
            for (int i = start; i < end; i++) {
                parts[i] *= Long.signum(amount);
            }
        }
        return parts;
    }

    private static void handOut(int units, long[] remainders, long[] parts, int start, int end) {
        if (units == 0) {
            return;
        }
        if (end - start <= FEW_PARTS) {
            for (int i = start; i < end; i++) {
                long ahead = 0;
                for (int other = start; other < end; other++) {
                    // An earlier part is also ahead when it ties. Remainders are not negative, so this cannot wrap.
                    ahead += (remainders[i] - remainders[other] + ((other - i) >> 31)) >>> 63;
                }
                parts[i] += (ahead - units) >>> 63;
            }
            return;
        }
        long[] sorted = Arrays.copyOfRange(remainders, start, end);
        Arrays.sort(sorted);
        long least = sorted[sorted.length - units];
        int ties = 0;
        for (int i = sorted.length - units; i < sorted.length && sorted[i] == least; i++) {
            ties++;
        }
        for (int i = start; i < end; i++) {
            if (remainders[i] > least || (remainders[i] == least && ties-- > 0)) {
                parts[i]++;
            }
        }
    }

    private List<BigInteger> splitWide(BigInteger amount, int start, int end) {
        BigInteger total =
                IntStream.range(start, end).mapToObj(i -> wide(weights, i)).reduce(BigInteger.ZERO, BigInteger::add);
        List<BigInteger[]> divisions = IntStream.range(start, end)
                .mapToObj(i -> amount.abs().multiply(wide(weights, i)).divideAndRemainder(total))
                .toList();
        BigInteger left = divisions.stream().map(division -> division[0]).reduce(amount.abs(), BigInteger::subtract);
        divisions.stream()
                .sorted(Comparator.<BigInteger[], BigInteger>comparing(division -> division[1])
                        .reversed())
                .limit(left.intValueExact())
                .forEach(division -> division[0] = division[0].add(BigInteger.ONE));
        return divisions.stream()
                .map(division -> amount.signum() < 0 ? division[0].negate() : division[0])
                .toList();
    }

    private static BigInteger wide(FlatVector values, int row) {
        return values instanceof LongVector longs
                ? BigInteger.valueOf(longs.values()[row])
                : ((WideVector) values).values()[row];
    }
}
