package dev.daybook.engine.expression;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.DateUnit;
import dev.daybook.planner.type.ColumnType.Kind;
import dev.daybook.planner.type.ValueException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions of dates and timestamps. Data covers few days, so most are asked once a day and remembered. */
final class DateKernels {
    private static final long MICROS_PER_HOUR = 3_600_000_000L;
    private static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

    private DateKernels() {}

    static @Nullable Kernel find(Builtin function, Signature signature) {
        int last = signature.arity() - 1;
        boolean isDate = signature.type(last).kind() == Kind.DATE;
        if (last == 0) {
            return byDay(signature, 0);
        }
        if (!(signature.literal(0) instanceof String name)) {
            return null;
        }
        DateUnit unit = DateUnit.valueOf(name);
        if (last == 1) {
            if (isDate || (unit.compareTo(DateUnit.DAY) >= 0 && unit != DateUnit.EPOCH)) {
                return byDay(signature, 1);
            }
            return unit == DateUnit.HOUR ? new SpanCache(signature, 1, MICROS_PER_HOUR) : null;
        } else if (!isDate) {
            return null;
        } else if (function == Builtin.DATE_DIFF && unit == DateUnit.DAY) {
            return operands -> operands.result(Longs.subtract(operands.longs(2), operands.longs(1)));
        } else if (signature.literal(1) != null) {
            return byDay(signature, 2);
        }
        return function == Builtin.DATE_DIFF && signature.literal(2) != null ? byDay(signature, 1) : null;
    }

    /** For a call whose result depends only on the day of one operand. */
    static Kernel byDay(Signature signature, int operand) {
        return new SpanCache(signature, operand, signature.type(operand).kind() == Kind.DATE ? 1 : MICROS_PER_DAY);
    }

    /** Remembers the boxed function's result for spans of stored values within which it does not change. */
    private static final class SpanCache implements Kernel {
        /** Any 22 years of days fit without displacing each other. */
        private static final int SLOTS = 8192;

        private final Signature signature;
        private final int operand;
        private final long length;
        private long[] spans = {};
        private long[] results = {};

        SpanCache(Signature signature, int operand, long length) {
            this.signature = signature;
            this.operand = operand;
            this.length = length;
        }

        @Override
        public @Nullable FlatVector apply(Operands operands) {
            if (spans.length == 0) {
                // Zero belongs in the first slot alone, so it marks all the others as empty.
                spans = new long[SLOTS];
                spans[0] = 1;
                results = new long[SLOTS];
            }
            try {
                return operands.result(lookUp(spansOf(operands.longs(operand))));
            } catch (ValueException e) {
                return null;
            }
        }

        private long[] spansOf(long[] moments) {
            if (length == 1) {
                return moments;
            }
            long[] wanted = new long[moments.length];
            for (int row = 0; row < wanted.length; row++) {
                // Dividing by a constant compiles to a multiplication.
                wanted[row] = length == MICROS_PER_DAY
                        ? Math.floorDiv(moments[row], MICROS_PER_DAY)
                        : Math.floorDiv(moments[row], MICROS_PER_HOUR);
            }
            return wanted;
        }

        private long[] lookUp(long[] wanted) {
            long[] found = new long[wanted.length];
            for (int row = 0; row < found.length; row++) {
                int slot = (int) wanted[row] & (SLOTS - 1);
                if (spans[slot] != wanted[row]) {
                    learn(slot, wanted[row]);
                }
                found[row] = results[slot];
            }
            return found;
        }

        private void learn(int slot, long span) {
            List<@Nullable Object> arguments = new ArrayList<>(signature.literals());
            arguments.set(operand, Boxing.fromLong(LongMath.saturatedMultiply(span, length), signature.type(operand)));
            results[slot] = Boxing.toLong(requireNonNull(signature.apply(arguments)));
            spans[slot] = span;
        }
    }
}
