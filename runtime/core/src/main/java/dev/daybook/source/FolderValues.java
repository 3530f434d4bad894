package dev.daybook.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.Column;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the {@code key=value} folders of a path, as Hive, Spark and DuckDB write them. */
final class FolderValues {
    private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

    private FolderValues() {}

    static Map<String, @Nullable String> of(String fileName) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        Map<String, String> seen = new HashMap<>();
        List<String> parts = Splitter.on('/').splitToList(fileName);
        for (String folder : parts.subList(0, parts.size() - 1)) {
            int equals = folder.indexOf('=');
            if (equals < 1) {
                continue;
            }
            String key = decode(folder.substring(0, equals));
            String value = decode(folder.substring(equals + 1));
            String earlier = seen.putIfAbsent(Column.key(key), value);
            if (earlier == null) {
                values.put(key, value.equals(NULL_VALUE) ? null : value);
            } else if (!earlier.equals(value)) {
                throw Fault.of(ErrorCode.BAD_DATA, "the folders of " + fileName + " give \"" + key + "\" two values")
                        .toException();
            }
        }
        return values;
    }

    /** Only escapes are decoded: a plus or a lone percent sign stands for itself. */
    private static String decode(String text) {
        return ESCAPES.matcher(text).replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
    }
}
