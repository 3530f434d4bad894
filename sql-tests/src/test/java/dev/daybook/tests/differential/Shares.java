package dev.daybook.tests.differential;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The reference's largest-remainder rule. */
final class Shares {
    private Shares() {}

    /** Parts of the amount's scale that sum to it. The weights are not negative, and not all zero. */
    static List<BigDecimal> split(BigDecimal amount, List<BigDecimal> weights) {
        BigDecimal total = weights.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal whole = amount.abs();
        List<BigDecimal> parts = new ArrayList<>();
        weights.forEach(weight -> parts.add(whole.multiply(weight).divide(total, amount.scale(), RoundingMode.DOWN)));
        BigDecimal left = parts.stream().reduce(whole, BigDecimal::subtract);
        Comparator<Integer> byRemainder = Comparator.comparing(index ->
                whole.multiply(weights.get(index)).subtract(parts.get(index).multiply(total)));
        List<Integer> favoured = IntStream.range(0, parts.size())
                .boxed()
                .sorted(byRemainder.reversed())
                .limit(left.unscaledValue().longValueExact())
                .toList();
        favoured.forEach(index -> parts.set(index, parts.get(index).add(amount.ulp())));
        return amount.signum() < 0 ? parts.stream().map(BigDecimal::negate).toList() : parts;
    }
}
