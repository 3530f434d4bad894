package dev.daybook.adapters.spreadsheet;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A workbook spells a character that XML cannot hold as {@code _x0007_}. The library leaves that to its callers. */
final class ExcelText {
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final Pattern UNSAFE =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

    private ExcelText() {}

    static String decode(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))))
                : text;
    }

    static String encode(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(unsafe -> "_x"
                        + HexFormat.of()
                                .withUpperCase()
                                .toHexDigits(unsafe.group().charAt(0)) + "_");
    }
}
