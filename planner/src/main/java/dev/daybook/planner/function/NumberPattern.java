package dev.daybook.planner.function;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The common part of PostgreSQL's number patterns. Where PostgreSQL would write {@code ###}, or skip a part of the text that
 * it reads, this fails.
 *
 * @param whole the 9s, 0s and commas before the point
 * @param fraction the 9s and 0s after it
 * @param suffix a percent sign, or nothing
 */
record NumberPattern(String text, boolean padded, Sign sign, String whole, String fraction, String suffix) {
    private static final Pattern ELEMENT = Pattern.compile("FM|MI|PR|PL|SG|RN|TH|EEEE|.", Pattern.DOTALL);
    private static final Pattern SUPPORTED = Pattern.compile("FM|MI|PR|[S90,G.D%]");
    private static final Pattern SHAPE = Pattern.compile("(FM)?(S)?([90](?:[90,]*[90])?)(?:\\.([90]+))?(S|MI|PR|%)?");
    private static final Pattern NUMBER = Pattern.compile("([0-9,]*)(?:\\.([0-9]*))?");
    private static final CharMatcher COMMA = CharMatcher.is(',');
    private static final CharMatcher ZERO = CharMatcher.is('0');
    private static final LoadingCache<String, NumberPattern> KNOWN =
            CacheBuilder.newBuilder().maximumSize(100).build(CacheLoader.from(NumberPattern::parse));

    /** What stands before and after a negative number, and any other. */
    enum Sign {
        MINUS("-", "", " ", ""),
        LEADING("-", "", "+", ""),
        TRAILING("", "-", "", "+"),
        TRAILING_MINUS("", "-", "", " "),
        BRACKETS("<", ">", " ", " ");

        private final String beforeNegative;
        private final String afterNegative;
        private final String before;
        private final String after;

        Sign(String beforeNegative, String afterNegative, String before, String after) {
            this.beforeNegative = beforeNegative;
            this.afterNegative = afterNegative;
            this.before = before;
            this.after = after;
        }
    }

    /** For a pattern that {@link #parse} has accepted. */
    static NumberPattern of(String text) {
        return KNOWN.getUnchecked(text);
    }

    /** Throws {@link TypingException} for a pattern outside the subset. */
    static NumberPattern parse(String text) {
        String upper = Ascii.toUpperCase(text);
        Optional<String> unknown = ELEMENT.matcher(upper)
                .results()
                .map(MatchResult::group)
                .filter(element -> !SUPPORTED.matcher(element).matches())
                .findFirst();
        if (unknown.isPresent()) {
            throw refusal(text, "in which " + Values.quote(unknown.get()) + " is not supported");
        }
        Matcher shape = SHAPE.matcher(upper.replace('G', ',').replace('D', '.'));
        if (!shape.matches() || upper.contains(",,")) {
            throw refusal(text, "whose parts are not in a supported order");
        }
        String ending = Objects.toString(shape.group(5), "");
        Sign sign = switch (ending) {
            case "S" -> Sign.TRAILING;
            case "MI" -> Sign.TRAILING_MINUS;
            case "PR" -> Sign.BRACKETS;
            default -> shape.group(2) == null ? Sign.MINUS : Sign.LEADING;
        };
        if (shape.group(2) != null && sign != Sign.LEADING) {
            throw refusal(text, "which has two signs");
        }
        NumberPattern pattern = new NumberPattern(
                text,
                shape.group(1) == null,
                sign,
                shape.group(3),
                Objects.toString(shape.group(4), ""),
                ending.equals("%") ? ending : "");
        if (pattern.precision() > ColumnType.MAX_PRECISION) {
            throw refusal(text, "which has more than 38 digits");
        }
        return pattern;
    }

    private static TypingException refusal(String text, String reason) {
        return TypingException.invalid(
                "uses the number pattern " + Values.quote(text) + ", " + reason,
                "write an optional FM and S, digits as in 9,990.00, then S, MI, PR or % if wanted; add other text with ||");
    }

    ColumnType type() {
        return ColumnType.decimal(precision(), fraction.length());
    }

    private int precision() {
        return COMMA.removeFrom(whole).length() + fraction.length();
    }

    String write(BigDecimal value) {
        BigDecimal rounded = fitted(value.setScale(fraction.length(), RoundingMode.HALF_UP));
        String digits = rounded.unscaledValue().abs().toString();
        digits = "0".repeat(precision() - digits.length()) + digits;
        String before = grouped(digits.substring(0, digits.length() - fraction.length()));
        String after = digits.substring(digits.length() - fraction.length());
        if (!padded) {
            after = after.substring(
                    0,
                    Math.max(
                            fraction.lastIndexOf('0') + 1,
                            ZERO.trimTrailingFrom(after).length()));
        }
        String number = before + (fraction.isEmpty() ? "" : "." + after);
        if (before.isEmpty() && after.isEmpty()) {
            number = "0" + number;
        }
        String signed = rounded.signum() < 0
                ? sign.beforeNegative + number + sign.afterNegative
                : sign.before + number + sign.after;
        int unused = whole.length() - Math.max(before.length(), fraction.isEmpty() ? 1 : 0);
        return (padded ? " ".repeat(unused) + signed : signed.strip()) + suffix;
    }

    /** Lays a digit on each place, and drops the zeros before the pattern's first 0. */
    private String grouped(String digits) {
        StringBuilder laid = new StringBuilder();
        int next = 0;
        for (int place = 0; place < whole.length(); place++) {
            char wanted = whole.charAt(place);
            char shown = wanted == ',' ? ',' : digits.charAt(next++);
            if (!laid.isEmpty() || wanted == '0' || (shown != '0' && shown != ',')) {
                laid.append(shown);
            }
        }
        return laid.toString();
    }

    BigDecimal read(String written) {
        String rest = between(written.strip(), "", suffix).orElse(written).strip();
        Optional<String> negative = between(rest, sign.beforeNegative, sign.afterNegative);
        Matcher number = NUMBER.matcher(
                negative.or(() -> between(rest, sign.before, sign.after)).orElse(rest));
        if (!number.matches()
                || !isGrouped(number.group(1))
                || CharMatcher.anyOf(".,").matchesAllOf(number.group())) {
            throw unreadable(written, "");
        }
        String decimals = ZERO.trimTrailingFrom(Objects.toString(number.group(2), ""));
        String units = ZERO.trimLeadingFrom(COMMA.removeFrom(number.group(1)));
        if (decimals.length() > fraction.length() || units.length() > type().integerDigits()) {
            throw unreadable(written, ": it has too many digits");
        }
        BigDecimal value = new BigDecimal("0" + units + "." + decimals).setScale(fraction.length());
        return negative.isPresent() ? value.negate() : value;
    }

    /** Commas may be left out. One in another place may be a decimal comma. */
    private boolean isGrouped(String units) {
        return units.indexOf(',') < 0
                || (!units.startsWith(",")
                        && whole.replace('0', '9')
                                .endsWith(CharMatcher.isNot(',').replaceFrom(units, '9')));
    }

    private static Optional<String> between(String text, String start, String end) {
        return text.length() >= start.length() + end.length() && text.startsWith(start) && text.endsWith(end)
                ? Optional.of(text.substring(start.length(), text.length() - end.length()))
                : Optional.empty();
    }

    private BigDecimal fitted(BigDecimal value) {
        if (value.precision() > precision()) {
            throw new ValueException(
                    ErrorCode.OVERFLOW,
                    Values.quote(value) + " has too many digits for the pattern " + Values.quote(text));
        }
        return value;
    }

    private ValueException unreadable(String written, String reason) {
        return new ValueException(
                ErrorCode.BAD_DATA,
                "cannot read " + Values.quote(written) + " in the format " + Values.quote(text) + reason);
    }
}
