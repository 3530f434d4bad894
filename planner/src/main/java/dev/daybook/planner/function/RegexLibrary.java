package dev.daybook.planner.function;

import static dev.daybook.planner.type.ColumnType.BOOLEAN;
import static dev.daybook.planner.type.ColumnType.STRING;

import dev.daybook.planner.function.LibraryFunction.Risk;
import dev.daybook.planner.type.ColumnType;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.runtime.SqlFunctions;

/** Calcite's regular expressions. Its matchers hold nothing but thread-safe caches of compiled patterns. */
final class RegexLibrary {
    private RegexLibrary() {}

    static List<LibraryFunction> functions() {
        var regex = new SqlFunctions.RegexFunction();
        var posix = new SqlFunctions.PosixRegexFunction();
        var similar = new SqlFunctions.SimilarFunction();
        var escaped = new SqlFunctions.SimilarEscapeFunction();
        return List.of(
                matching(
                        "POSIX REGEX CASE SENSITIVE",
                        BOOLEAN,
                        2,
                        in -> posix.posixRegexSensitive(in.text(0), in.text(1))),
                matching(
                        "POSIX REGEX CASE INSENSITIVE",
                        BOOLEAN,
                        2,
                        in -> posix.posixRegexInsensitive(in.text(0), in.text(1))),
                matching(
                                "SIMILAR TO",
                                BOOLEAN,
                                3,
                                in -> in.size() > 2
                                        ? escaped.similar(in.text(0), in.text(1), in.text(2))
                                        : similar.similar(in.text(0), in.text(1)))
                        .lastOptional(),
                matching("REGEXP_LIKE", BOOLEAN, 3, in -> regex.regexpLike(in.text(0), in.text(1), flags(in, 2)))
                        .lastOptional(),
                matching("REGEXP_EXTRACT", STRING, 2, in -> regex.regexpExtract(in.text(0), in.text(1))),
                matching(
                                "REGEXP_REPLACE",
                                STRING,
                                4,
                                in -> regex.regexpReplacePg(in.text(0), in.text(1), in.text(2), flags(in, 3)))
                        .lastOptional());
    }

    private static LibraryFunction matching(String name, ColumnType result, int texts, LibraryFunction.Body body) {
        return new LibraryFunction(
                name, Collections.nCopies(texts, STRING), texts, operands -> result, Risk.PATTERN, body);
    }

    private static String flags(Arguments in, int index) {
        return in.size() > index ? in.text(index) : "";
    }
}
