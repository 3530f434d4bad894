package dev.daybook.adapters.spreadsheet;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import java.util.Currency;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Numbers as people and accounting formats write them. */
final class NumberText {
    /** Keeps matching quick. Nothing longer has groups, brackets or a currency. */
    private static final int LONGEST = 80;

    private static final Pattern CURRENCY = Pattern.compile("[A-Z]{0,2}\\p{Sc}|(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])");
    private static final Pattern WITH_POINT = digits('.', ',');
    private static final Pattern WITH_COMMA = digits(',', '.');
    private static final Supplier<Set<String>> CURRENCY_CODES =
            Suppliers.memoize(() -> Currency.getAvailableCurrencies().stream()
                    .map(Currency::getCurrencyCode)
                    .collect(Collectors.toSet()));

    private NumberText() {}

    static boolean isCurrencyCode(String text) {
        return CURRENCY_CODES.get().contains(text);
    }

    /** Groups are of three digits, or of two and then three as in India, with one separator throughout. */
    private static Pattern digits(char mark, char separator) {
        String grouped = "[1-9]\\d{0,2}(?<by>[" + separator + " '’])(?:(?:\\d{3}\\k<by>)*|(?:\\d{2}\\k<by>)+)\\d{3}";
        return Pattern.compile("(?=[" + mark + "]?\\d)(?<whole>\\d*|" + grouped + ")(?:[" + mark
                + "](?<fraction>\\d*))?(?<exponent>[eE][+-]?\\d{1,4})?");
    }

    /** The number with a minus, a point and nothing else; null if the text is no number under this decimal mark. */
    static @Nullable String read(String text, char mark) {
        if (text.length() > LONGEST) {
            return null;
        }
        String currency = currency(text);
        String rest = text.replace('\u00A0', ' ').replace('\u202F', ' ').replace('\u2212', '-');
        if (currency != null) {
            // A tab may be stripped from either end, but cannot join two runs of digits.
            int at = rest.indexOf(currency);
            rest = rest.substring(0, at) + "\t" + rest.substring(at + currency.length());
        }
        rest = rest.strip();
        if (currency != null && rest.equals("-")) {
            return "0"; // as accounting formats show it
        } else if (rest.startsWith("(") && rest.endsWith(")")) {
            return unsigned("-", rest.substring(1, rest.length() - 1), mark);
        } else if (rest.startsWith("-") || rest.startsWith("+")) {
            return unsigned(rest.startsWith("-") ? "-" : "", rest.substring(1), mark);
        } else if (rest.endsWith("-") || rest.endsWith("+")) {
            return unsigned(rest.endsWith("-") ? "-" : "", rest.substring(0, rest.length() - 1), mark);
        }
        return unsigned("", rest, mark);
    }

    /** The currency's sign or ISO code, if the text has one. */
    static @Nullable String currency(String text) {
        if (text.length() > LONGEST || isBare(text)) {
            return null;
        }
        Matcher found = CURRENCY.matcher(text);
        if (!found.find()) {
            return null;
        }
        boolean isCode = Character.isLetter(text.charAt(found.end() - 1));
        return !isCode || isCurrencyCode(found.group()) ? found.group() : null;
    }

    private static boolean isBare(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) > '9' || text.charAt(at) == '$') {
                return false;
            }
        }
        return true;
    }

    private static @Nullable String unsigned(String sign, String text, char mark) {
        Matcher number = (mark == '.' ? WITH_POINT : WITH_COMMA).matcher(text.strip());
        if (!number.matches()) {
            return null;
        }
        String separator = number.group("by");
        String fraction = number.group("fraction");
        return sign
                + (separator == null
                        ? number.group("whole")
                        : number.group("whole").replace(separator, ""))
                + (fraction == null ? "" : "." + fraction)
                + requireNonNullElse(number.group("exponent"), "");
    }
}
