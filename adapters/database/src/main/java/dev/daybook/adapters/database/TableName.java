package dev.daybook.adapters.database;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.Values;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's name as a definition writes it: parts between dots, each perhaps in double quotes. Any text is a name. */
record TableName(List<TableName.Segment> parts) {
    private static final Pattern SEGMENT = Pattern.compile("\\G(?:\"((?:[^\"]|\"\")++)\"|([^.]*+))(\\.|\\z)");

    record Segment(String text, boolean quoted) {}

    static TableName parse(String written) {
        List<Segment> parts = new ArrayList<>();
        Matcher segment = SEGMENT.matcher(written);
        boolean more = true;
        while (more && segment.find()) {
            parts.add(
                    segment.group(1) == null
                            ? new Segment(segment.group(2), false)
                            : new Segment(segment.group(1).replace("\"\"", "\""), true));
            more = !segment.group(3).isEmpty();
        }
        if (parts.size() > 3 || parts.stream().anyMatch(part -> part.text().isEmpty()) || written.indexOf('\0') >= 0) {
            throw Fault.of(ErrorCode.INVALID_DEFINITION, Values.quote(written) + " is not the name of a table")
                    .withHint("Write it as TABLE or SCHEMA.TABLE, with double quotes around a name that has a dot.")
                    .toException();
        }
        return new TableName(List.copyOf(parts));
    }

    String bare() {
        return parts.get(parts.size() - 1).text();
    }

    List<String> asWritten() {
        return parts.stream().map(Segment::text).toList();
    }

    /** As the database would take it in SQL, where a plain name without quotes changes case. */
    List<String> folded(DatabaseMetaData metadata) throws SQLException {
        boolean lower = metadata.storesLowerCaseIdentifiers();
        boolean upper = metadata.storesUpperCaseIdentifiers();
        return parts.stream()
                .map(part -> part.quoted() || !part.text().matches("\\w+") || !(lower || upper)
                        ? part.text()
                        : lower
                                ? part.text().toLowerCase(Locale.ROOT)
                                : part.text().toUpperCase(Locale.ROOT))
                .toList();
    }
}
