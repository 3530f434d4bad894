package dev.daybook.planner.yaml;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** The top-level keys that make a YAML file one of Daybook's. */
enum DocumentKind {
    DATASET,
    PROJECT,
    RESOLVER,
    DATASOURCE,
    CALENDAR,
    SCENARIO;

    /** One slip only: other tools' files have keys such as {@code product} and {@code project_id}. */
    private static final DamerauLevenshteinDistance ONE_SLIP = new DamerauLevenshteinDistance(1);

    private static final Pattern KEY = Pattern.compile("(?:--- +)?(?:\\{ *)?[\"']?(\\w+)[\"']?[ \\t]*:");

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    static List<String> keys() {
        return Arrays.stream(values()).map(DocumentKind::key).toList();
    }

    /** The kind that a key names, or nearly names. */
    static Optional<DocumentKind> meantBy(String key) {
        return Arrays.stream(values())
                .filter(kind -> ONE_SLIP.apply(key.toLowerCase(Locale.ROOT), kind.key()) >= 0)
                .findFirst();
    }

    /** Whether text, which need not parse, has one of the keys on a line that looks like the top level. */
    static boolean appearsIn(String text) {
        int topIndent = Integer.MAX_VALUE;
        for (String line : text.lines().toList()) {
            String content = line.stripLeading();
            int indent = line.length() - content.length();
            if (content.isEmpty() || content.startsWith("#") || content.strip().equals("---") || indent > topIndent) {
                continue;
            }
            topIndent = indent;
            Matcher key = KEY.matcher(content);
            if (key.lookingAt() && meantBy(key.group(1)).isPresent()) {
                return true;
            }
        }
        return false;
    }
}
