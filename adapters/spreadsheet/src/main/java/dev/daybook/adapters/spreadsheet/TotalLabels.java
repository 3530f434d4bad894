package dev.daybook.adapters.spreadsheet;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a row that is labelled as a total, which would count every amount twice, from one that only has the word in it. */
final class TotalLabels {
    private static final String WORD = "(?:(?:sub-?)?tota(?:l|ls|le|al)|(?:gesamt)?summe|gesamt)";

    /** What no account or company is called. */
    private static final Pattern CERTAIN = Pattern.compile(
            "(?i)(?:(?:grand|report|overall) )?" + WORD + "(?: for .*| (?:in )?\\(?(?<code>[a-z]{3})\\)?)?");

    /** As in "Total May" and "Cash total", but also "Total Energies". */
    private static final Pattern LIKELY = Pattern.compile("(?is)(?:grand )?" + WORD + "\\b.*|.* " + WORD);

    private static final CharMatcher DECORATION = CharMatcher.anyOf("*=-: ");

    private TotalLabels() {}

    /** A row with gaps looks more like a total, so less is asked of its label. */
    static boolean isTotal(Row row) {
        List<String> filled = row.filled().stream().map(DECORATION::trimFrom).toList();
        if (filled.size() == row.cells().length) {
            return filled.stream()
                    .filter(cell -> cell.codePoints().anyMatch(Character::isLetter))
                    .limit(1)
                    .anyMatch(TotalLabels::isCertain);
        }
        return filled.stream().anyMatch(TotalLabels::isCertain)
                || filled.stream().limit(1).anyMatch(LIKELY.asMatchPredicate());
    }

    private static boolean isCertain(String cell) {
        Matcher label = CERTAIN.matcher(cell);
        return label.matches() && (label.group("code") == null || NumberText.isCurrencyCode(label.group("code")));
    }
}
