package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.Options;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options that apply to a table in any kind of file.
 *
 * @param decimalMark null if not stated
 * @param footerRows null if not stated, when a last row labelled as a total is a fault
 */
record ReadOptions(
        @Nullable Character decimalMark, @Nullable Integer footerRows, boolean unescapeFormulas) {
    static final String DECIMAL_MARK = "decimal_mark";
    static final String SKIP_FOOTER = "skip_footer";
    static final List<String> NAMES = List.of(DECIMAL_MARK, SKIP_FOOTER, Formulas.OPTION);

    static ReadOptions of(Map<String, String> options) {
        String footer = options.get(SKIP_FOOTER);
        if (footer != null && !footer.matches("\\d{1,4}")) {
            throw Options.invalid(SKIP_FOOTER, footer, "give the number of rows to leave out at the end");
        }
        return new ReadOptions(
                options.containsKey(DECIMAL_MARK)
                        ? Options.choice(options, DECIMAL_MARK, List.of(".", ","))
                                .charAt(0)
                        : null,
                footer == null ? null : Integer.valueOf(footer),
                Formulas.areEscaped(options));
    }
}
