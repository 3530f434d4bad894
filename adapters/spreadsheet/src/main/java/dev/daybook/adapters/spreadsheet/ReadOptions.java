package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.Options;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options that apply to a table in any kind of file. Each that may be null is so when it is not stated.
 *
 * @param footerRows without it, a last row labelled as a total is a fault
 */
record ReadOptions(
        @Nullable Convention numbers,
        @Nullable DateFormat dateFormat,
        @Nullable Integer footerRows,
        @Nullable String nullText,
        NullRows.Reading emptyTextRow,
        boolean trim,
        boolean unescapeFormulas) {
    static final String DECIMAL_MARK = "decimal_mark";
    static final String DATE_FORMAT = "date_format";
    private static final String SKIP_FOOTER = "skip_footer";
    private static final String NULL_TEXT = "null_text";
    private static final String TRIM = "trim";

    /** The names of these options, after a format's own. */
    static List<String> namesWith(String... own) {
        return Stream.concat(
                        Stream.of(own),
                        Stream.of(DECIMAL_MARK, DATE_FORMAT, SKIP_FOOTER, NULL_TEXT, NullRows.OPTION, TRIM))
                .toList();
    }

    static ReadOptions of(Map<String, String> options, boolean unescapeFormulas) {
        String footer = options.get(SKIP_FOOTER);
        if (footer != null && !footer.matches("\\d{1,4}")) {
            throw Options.invalid(SKIP_FOOTER, footer, "give the number of rows to leave out at the end");
        }
        Convention numbers =
                Options.choice(options, DECIMAL_MARK, List.of(".", ",")).equals(".")
                        ? Convention.DECIMAL_POINT
                        : Convention.DECIMAL_COMMA;
        String dates = options.get(DATE_FORMAT);
        return new ReadOptions(
                options.containsKey(DECIMAL_MARK) ? numbers : null,
                dates == null ? null : new DateFormat(dates),
                footer == null ? null : Integer.valueOf(footer),
                options.get(NULL_TEXT),
                NullRows.reading(options),
                Options.choice(options, TRIM, List.of("false", "true")).equals("true"),
                unescapeFormulas);
    }

    boolean isNull(String cell) {
        return nullText != null && nullText.equals(cell.strip());
    }

    /** A cell's value in a column of strings. */
    String text(String cell) {
        String text = trim ? cell.strip() : cell;
        return unescapeFormulas ? Formulas.unescape(text) : text;
    }
}
