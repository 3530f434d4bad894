package dev.daybook.planner.dialect;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.daybook.planner.function.DateUnit;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Reads intervals. They are not values: each becomes a count of one unit, by which a moment is moved. */
final class Intervals {
    private static final int MICROSECOND_DIGITS = 6;
    private static final Pattern FIELDS = Pattern.compile("([+-]?)(\\d{1,18}(?:[- :]\\d{1,2}){0,3})(\\.\\d{1,6})?");

    /** So many of a unit, times each of the factors. */
    record Amount(long count, String unit, List<SqlNode> factors) {}

    private Intervals() {}

    static String unitName(SqlIntervalQualifier unit) {
        return requireNonNullElse(unit.timeFrameName, unit.getStartUnit().name())
                .replaceFirst("(?i)^SQL_TSI_", "");
    }

    /** Whether this is an interval, or a product or negation with one as a direct operand. */
    static boolean isInterval(SqlNode node) {
        return isPlain(node)
                || ((node.getKind() == SqlKind.TIMES || node.getKind() == SqlKind.MINUS_PREFIX)
                        && ((SqlCall) node).getOperandList().stream().anyMatch(Intervals::isPlain));
    }

    /** Whether the call adds an interval to something, or subtracts one from it. */
    static boolean isArithmetic(SqlCall call) {
        return call.operandCount() == 2
                && switch (call.getKind()) {
                    case PLUS -> isInterval(call.operand(0)) || isInterval(call.operand(1));
                    case MINUS -> isInterval(call.operand(1));
                    default -> false;
                };
    }

    static Amount amount(SqlNode interval, boolean negated) {
        if (interval instanceof SqlIntervalLiteral literal) {
            return written(literal.getValueAs(SqlIntervalLiteral.IntervalValue.class), negated);
        }
        SqlCall call = (SqlCall) interval;
        if (call.getKind() == SqlKind.INTERVAL) {
            return new Amount(negated ? -1 : 1, unitName(call.operand(1)), List.of(call.<SqlNode>operand(0)));
        }
        if (call.getKind() == SqlKind.MINUS_PREFIX) {
            return amount(call.operand(0), !negated);
        }
        int plain = isPlain(call.operand(0)) ? 0 : 1;
        Amount amount = amount(call.operand(plain), negated);
        List<SqlNode> factors = new ArrayList<>(amount.factors);
        factors.add(call.operand(1 - plain));
        return new Amount(amount.count, amount.unit, factors);
    }

    private static boolean isPlain(SqlNode node) {
        return node instanceof SqlIntervalLiteral || node.getKind() == SqlKind.INTERVAL;
    }

    /** Calcite's own reading stops at milliseconds. */
    private static Amount written(SqlIntervalLiteral.IntervalValue value, boolean negated) {
        TimeUnit first = value.getIntervalQualifier().getStartUnit();
        TimeUnit last = requireNonNullElse(value.getIntervalQualifier().getEndUnit(), first);
        Matcher text = FIELDS.matcher(value.getIntervalLiteral().strip());
        List<String> fields =
                text.matches() ? Splitter.on(CharMatcher.anyOf("- :")).splitToList(text.group(2)) : List.of();
        List<TimeUnit> units = List.copyOf(EnumSet.range(first, last));
        if (fields.size() != units.size() || (text.group(3) != null && last != TimeUnit.SECOND)) {
            throw unreadable(value);
        }
        BigDecimal count = new BigDecimal(fields.get(0));
        for (int i = 1; i < fields.size(); i++) {
            int inLarger = switch (units.get(i)) {
                case MONTH -> 12;
                case HOUR -> 24;
                default -> 60;
            };
            if (Integer.parseInt(fields.get(i)) >= inLarger) {
                throw unreadable(value);
            }
            count = count.multiply(BigDecimal.valueOf(inLarger)).add(new BigDecimal(fields.get(i)));
        }
        String fraction = text.group(3);
        count = fraction == null ? count : count.add(new BigDecimal(fraction)).movePointRight(MICROSECOND_DIGITS);
        if (count.toBigInteger().bitLength() >= Long.SIZE) {
            throw unreadable(value);
        }
        int sign = (negated ^ text.group(1).equals("-")) ? -value.getSign() : value.getSign();
        return new Amount(
                sign * count.longValue(), fraction == null ? last.name() : DateUnit.MICROSECOND.name(), List.of());
    }

    private static TypingException unreadable(SqlIntervalLiteral.IntervalValue value) {
        return TypingException.invalid(
                "cannot read the interval " + Values.quote(value.getIntervalLiteral()),
                "write a whole number of a unit, as in INTERVAL '3' MONTH");
    }
}
