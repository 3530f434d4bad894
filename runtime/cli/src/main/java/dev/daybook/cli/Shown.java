package dev.daybook.cli;

import dev.daybook.planner.type.Values;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values as reports print them. */
final class Shown {
    private static final int WIDTH = 110;
    private static final Pattern THOUSANDS = Pattern.compile("(?<=\\d)(?=(\\d{3})+$)");

    private Shown() {}

    /** Text is quoted and decimals get thousands separators. Integers get none: they are as often ids as amounts. */
    static String value(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            String plain = decimal.toPlainString();
            int point = plain.contains(".") ? plain.indexOf('.') : plain.length();
            return THOUSANDS.matcher(plain.substring(0, point)).replaceAll(",") + plain.substring(point);
        }
        return value == null ? "(empty)" : value instanceof String ? Values.quote(value) : Values.format(value);
    }

    /** As in {@code journal 'J1', line 2}. */
    static String values(Map<String, ? extends @Nullable Object> values) {
        return String.join(", ", pairs(values));
    }

    private static List<String> pairs(Map<String, ? extends @Nullable Object> values) {
        return values.entrySet().stream()
                .map(each -> each.getKey() + " " + value(each.getValue()))
                .toList();
    }

    /** A user's expression, on one line. */
    static String expression(String text) {
        return text.strip().replaceAll("\\s*\\R\\s*", " ");
    }

    static void line(PrintWriter out, String text) {
        out.println(ResultFormat.visible(text).stripTrailing());
    }

    /** Values on as many lines as they need, each of which starts with the indent. */
    static void wrapped(PrintWriter out, String indent, Map<String, ? extends @Nullable Object> values) {
        String text = "";
        for (String pair : pairs(values)) {
            if (!text.isEmpty() && indent.length() + text.length() + pair.length() > WIDTH) {
                line(out, indent + text + ",");
                text = "";
            }
            text += (text.isEmpty() ? "" : ", ") + pair;
        }
        if (!text.isEmpty()) {
            line(out, indent + text);
        }
    }
}
