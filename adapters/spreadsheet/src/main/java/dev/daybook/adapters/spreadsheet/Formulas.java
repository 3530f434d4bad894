package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.Options;
import java.util.List;
import java.util.Map;

/** Keeps text from being run by a spreadsheet, in a way that reading undoes exactly. */
final class Formulas {
    static final String OPTION = "escape_formulas";

    private static final String TRIGGERS = "=+-@\t\r\n";

    private Formulas() {}

    static boolean areEscaped(Map<String, String> options) {
        return Options.choice(options, OPTION, List.of("true", "false")).equals("true");
    }

    static String escape(String text) {
        return isFormulaAfterApostrophes(text) ? "'" + text : text;
    }

    static String unescape(String text) {
        return text.startsWith("'") && isFormulaAfterApostrophes(text) ? text.substring(1) : text;
    }

    /** Text that already looks escaped is escaped again, or it would lose its own apostrophe when read. */
    private static boolean isFormulaAfterApostrophes(String text) {
        int at = 0;
        while (at < text.length() && text.charAt(at) == '\'') {
            at++;
        }
        return at < text.length() && TRIGGERS.indexOf(text.charAt(at)) >= 0;
    }
}
