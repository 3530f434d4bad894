package dev.daybook.planner.query;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Suggestions;
import java.util.Collection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Restates the validator's complaints as faults that point at what the user wrote. */
final class NameFaults {
    private static final Pattern UNKNOWN =
            Pattern.compile("(?:Column|Table|Unknown identifier|Unknown field) '(.*?)'(?: not found.*)?");
    private static final Pattern UNGROUPED = Pattern.compile("Expression '(.*)' is not being grouped");
    private static final Pattern AMBIGUOUS = Pattern.compile("Column '(.*)' is ambiguous");

    private NameFaults() {}

    static DaybookException of(CalciteContextException complaint, SqlText text, Collection<String> knownNames) {
        SqlParserPos position = new SqlParserPos(
                complaint.getPosLine(),
                complaint.getPosColumn(),
                complaint.getEndPosLine(),
                complaint.getEndPosColumn());
        String message = String.valueOf(
                requireNonNullElse(complaint.getCause(), complaint).getMessage());
        Matcher name = UNKNOWN.matcher(message);
        if (name.matches()) {
            String hint =
                    message.startsWith("Table") ? "no table in FROM has that name" : hint(name.group(1), knownNames);
            return text.fault(position, ErrorCode.COLUMN_NOT_FOUND, "uses \"" + name.group(1) + "\"", hint)
                    .toException();
        }
        if (name.usePattern(UNGROUPED).matches()) {
            return ungrouped(text, position, name.group(1));
        }
        if (name.usePattern(AMBIGUOUS).matches()) {
            return ambiguous(text, position, name.group(1));
        }
        // Deferred calls have no names that a user would know.
        return text.fault(
                        position,
                        ErrorCode.INVALID_EXPRESSION,
                        "is not valid: " + message.replaceAll(" ?'[^']*\\$\\d+.*'", ""),
                        "")
                .toException();
    }

    private static String hint(String name, Collection<String> knownNames) {
        return knownNames.stream().anyMatch(name::equalsIgnoreCase)
                ? "that name belongs to another table or another part of the query; an alias cannot be used in WHERE or in its own SELECT"
                : Suggestions.hint(name, knownNames);
    }

    static DaybookException ambiguous(SqlText text, SqlParserPos position, String column) {
        return text.fault(
                        position,
                        ErrorCode.INVALID_EXPRESSION,
                        "uses \"" + column + "\", which is the name of several columns",
                        "put its table's name before it")
                .toException();
    }

    static DaybookException ungrouped(SqlText text, SqlParserPos position, String column) {
        return text.fault(
                        position,
                        ErrorCode.INVALID_EXPRESSION,
                        "uses \"" + column + "\", which is neither grouped nor aggregated",
                        "add it to GROUP BY, or put it in an aggregate such as SUM or MAX")
                .toException();
    }
}
