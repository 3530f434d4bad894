package dev.daybook.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.planner.type.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/** Comparisons and IN. All but text are compared as longs that have the same order as the values. */
final class ComparisonKernels {
    /** Up to this many candidates of an IN, a pass for each is quicker than a search for each row. */
    private static final int FEW_CANDIDATES = 8;

    private static final BigInteger LOWEST = BigInteger.valueOf(Long.MIN_VALUE);
    private static final BigInteger HIGHEST = BigInteger.valueOf(Long.MAX_VALUE);

    private ComparisonKernels() {}

    static Kernel compare(Comparison comparison, Signature signature) {
        for (int side = 0; side < 2; side++) {
            Object literal = signature.literal(1 - side);
            Kernel kernel = literal == null
                    ? null
                    : withConstant(side == 0 ? comparison : comparison.mirrored(), side, signature.type(side), literal);
            if (kernel != null) {
                return kernel;
            }
        }
        if (Vectors.hasBytes(signature.type(0))) {
            return operands -> operands.result(compare(comparison, operands.bytes(0), operands.bytes(1)));
        }
        int scale = Math.max(signature.type(0).scale(), signature.type(1).scale());
        return operands -> {
            long[] left = keysAtScale(operands, 0, scale - signature.type(0).scale());
            long[] right = keysAtScale(operands, 1, scale - signature.type(1).scale());
            return left == null || right == null ? null : operands.result(compare(comparison, left, right));
        };
    }

    /** For bounds that are literals. */
    static @Nullable Kernel isBetween(Signature signature) {
        ColumnType type = signature.type(0);
        Object low = signature.literal(1);
        Object high = signature.literal(2);
        if (low == null || high == null || Vectors.hasBytes(type)) {
            return null;
        }
        Range from = Range.of(Comparison.GREATER_OR_EQUAL, type, low);
        Range to = Range.of(Comparison.LESS_OR_EQUAL, type, high);
        return operands -> {
            long[] keys = keys(operands.flat(0));
            return operands.result(Masks.and(from.test(keys), to.test(keys)));
        };
    }

    /** Whether the first operand equals one of the others, which are literals. */
    static Kernel isAmong(Signature signature) {
        ColumnType type = signature.type(0);
        List<Object> candidates = IntStream.range(1, signature.arity())
                .mapToObj(operand -> requireNonNull(signature.literal(operand)))
                .toList();
        if (Vectors.hasBytes(type)) {
            return isAmongTexts(
                    candidates.stream().map(ComparisonKernels::bytesOf).toList());
        }
        long[] wanted = candidates.stream()
                .map(candidate -> Range.of(Comparison.EQUAL, type, candidate))
                .filter(range -> !range.isInverted)
                .mapToLong(Range::low)
                .sorted()
                .toArray();
        return operands -> {
            long[] keys = keys(operands.flat(0));
            boolean[] found = new boolean[keys.length];
            if (wanted.length <= FEW_CANDIDATES) {
                for (long key : wanted) {
                    found = Masks.or(found, new Range(key, key, false).test(keys));
                }
            } else {
                for (int row = 0; row < found.length; row++) {
                    found[row] = Arrays.binarySearch(wanted, keys[row]) >= 0;
                }
            }
            return operands.result(found);
        };
    }

    private static Kernel isAmongTexts(List<byte[]> candidates) {
        if (candidates.size() <= FEW_CANDIDATES) {
            List<Needle> needles = candidates.stream().map(Needle::new).toList();
            return operands -> {
                boolean[] found = new boolean[operands.size()];
                for (Needle needle : needles) {
                    found = Masks.or(found, needle.isAllOf(operands.bytes(0)));
                }
                return operands.result(found);
            };
        }
        Set<ByteBuffer> wanted = candidates.stream().map(ByteBuffer::wrap).collect(Collectors.toSet());
        return operands -> {
            BytesVector text = operands.bytes(0);
            boolean[] found = new boolean[text.size()];
            for (int row = 0; row < found.length; row++) {
                int length = text.lengths()[row];
                found[row] =
                        wanted.contains(ByteBuffer.wrap(text.data(), length == 0 ? 0 : text.starts()[row], length));
            }
            return operands.result(found);
        };
    }

    private static @Nullable Kernel withConstant(Comparison comparison, int side, ColumnType type, Object constant) {
        if (!Vectors.hasBytes(type)) {
            Range range = Range.of(comparison, type, constant);
            return operands -> operands.result(range.test(keys(operands.flat(side))));
        }
        Needle needle = new Needle(bytesOf(constant));
        return switch (comparison) {
            case EQUAL -> operands -> operands.result(needle.isAllOf(operands.bytes(side)));
            case NOT_EQUAL -> operands -> operands.result(Masks.not(needle.isAllOf(operands.bytes(side))));
            default -> null;
        };
    }

    private static boolean[] compare(Comparison comparison, long[] left, long[] right) {
        boolean[] holds = new boolean[left.length];
        for (int row = 0; row < holds.length; row++) {
            holds[row] = comparison.holds(isLess(right[row], left[row]) - isLess(left[row], right[row]));
        }
        return holds;
    }

    private static boolean[] compare(Comparison comparison, BytesVector left, BytesVector right) {
        boolean[] holds = new boolean[left.size()];
        for (int row = 0; row < holds.length; row++) {
            int leftStart = left.starts()[row];
            int leftLength = left.lengths()[row];
            int rightStart = right.starts()[row];
            int rightLength = right.lengths()[row];
            int order = leftLength == 0 || rightLength == 0
                    ? leftLength - rightLength
                    : Arrays.compareUnsigned(
                            left.data(),
                            leftStart,
                            leftStart + leftLength,
                            right.data(),
                            rightStart,
                            rightStart + rightLength);
            holds[row] = comparison.holds(order);
        }
        return holds;
    }

    /** One or zero, from the sign of the difference corrected for overflow: {@code <} would compile to a branch. */
    private static int isLess(long left, long right) {
        long difference = left - right;
        return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >>> 63);
    }

    private static long @Nullable [] keysAtScale(Operands operands, int operand, int extraDigits) {
        return extraDigits == 0 ? keys(operands.flat(operand)) : operands.shifted(operand, extraDigits);
    }

    private static long[] keys(FlatVector vector) {
        if (vector instanceof LongVector longs) {
            return longs.values();
        }
        long[] keys = new long[vector.size()];
        if (vector instanceof DoubleVector doubles) {
            for (int row = 0; row < keys.length; row++) {
                keys[row] = key(doubles.values()[row]);
            }
        } else {
            boolean[] truths = ((BooleanVector) vector).values();
            for (int row = 0; row < keys.length; row++) {
                keys[row] = truths[row] ? 1 : 0;
            }
        }
        return keys;
    }

    /** Adding zero makes the two zeros one, and the bits of NaN are always the same and above infinity's. */
    private static long key(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    private static byte[] bytesOf(Object value) {
        return value instanceof String text ? text.getBytes(UTF_8) : ((ByteString) value).getBytes();
    }

    /** The keys from {@code low} to {@code high}, both included, or all others. */
    private record Range(long low, long high, boolean isInverted) {
        static Range of(Comparison comparison, ColumnType type, Object constant) {
            BigDecimal key = keyOf(constant).movePointRight(type.scale());
            BigInteger floor = key.setScale(0, RoundingMode.FLOOR).toBigInteger();
            BigInteger ceiling = key.setScale(0, RoundingMode.CEILING).toBigInteger();
            return switch (comparison) {
                case EQUAL -> between(ceiling, floor, false);
                case NOT_EQUAL -> between(ceiling, floor, true);
                case LESS_OR_EQUAL -> between(LOWEST, floor, false);
                case GREATER -> between(LOWEST, floor, true);
                case GREATER_OR_EQUAL -> between(ceiling, HIGHEST, false);
                case LESS -> between(ceiling, HIGHEST, true);
            };
        }

        private static Range between(BigInteger low, BigInteger high, boolean isInverted) {
            BigInteger from = low.max(LOWEST);
            BigInteger to = high.min(HIGHEST);
            return from.compareTo(to) > 0
                    ? new Range(Long.MIN_VALUE, Long.MAX_VALUE, !isInverted)
                    : new Range(from.longValue(), to.longValue(), isInverted);
        }

        private static BigDecimal keyOf(Object constant) {
            if (constant instanceof BigDecimal decimal) {
                return decimal;
            } else if (constant instanceof Boolean truth) {
                return truth ? BigDecimal.ONE : BigDecimal.ZERO;
            }
            return BigDecimal.valueOf(constant instanceof Double number ? key(number) : Boxing.toLong(constant));
        }

        boolean[] test(long[] keys) {
            long span = high - low;
            if (span == -1) {
                return Masks.filled(keys.length, !isInverted);
            }
            // Of a range and the rest of the circle of longs, one spans at most half, which two signs can tell.
            return span >= 0
                    ? within(keys, low, span, isInverted ? 0 : 1)
                    : within(keys, high + 1, -span - 2, isInverted ? 1 : 0);
        }

        private static boolean[] within(long[] keys, long first, long span, int whenInside) {
            boolean[] holds = new boolean[keys.length];
            for (int row = 0; row < holds.length; row++) {
                long offset = keys[row] - first;
                holds[row] = ((int) ((offset | (span - offset)) >>> 63) ^ whenInside) != 0;
            }
            return holds;
        }
    }
}
