package dev.daybook.planner.yaml;

import dev.daybook.planner.definition.SortKey;
import dev.daybook.planner.error.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an entry of {@code order_by}: {@code amount desc nulls first}, or the same as a mapping. */
final class SortKeyReader {
    private static final List<String> KEYS = List.of("column", "direction", "nulls");
    private static final Pattern SUFFIX =
            Pattern.compile("(?<=\\S)(?:\\s++(asc|desc))?(?:\\s++nulls\\s++(first|last))?$", Pattern.CASE_INSENSITIVE);

    private SortKeyReader() {}

    static SortKey read(Value entry) {
        if (entry.isMapping()) {
            Fields fields = entry.fields(KEYS);
            return new SortKey(
                    fields.required("column").text(),
                    isWord(fields, "direction", "desc", "asc"),
                    isWord(fields, "nulls", "first", "last"));
        }
        Text text = entry.text();
        Matcher suffix = SUFFIX.matcher(text.value());
        if (!suffix.find()) {
            return new SortKey(text, false, false);
        }
        return new SortKey(
                new Text(text.key(), text.value().substring(0, suffix.start()), text.location()),
                "desc".equalsIgnoreCase(suffix.group(1)),
                "first".equalsIgnoreCase(suffix.group(2)));
    }

    private static boolean isWord(Fields fields, String key, String word, String opposite) {
        return fields.optional(key)
                .flatMap(value -> value.word(List.of(word, opposite)))
                .filter(word::equals)
                .isPresent();
    }
}
