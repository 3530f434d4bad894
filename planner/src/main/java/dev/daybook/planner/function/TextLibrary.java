package dev.daybook.planner.function;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.daybook.planner.type.ColumnType.BINARY;
import static dev.daybook.planner.type.ColumnType.INTEGER;
import static dev.daybook.planner.type.ColumnType.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.function.LibraryFunction.Risk;
import dev.daybook.planner.type.TextLimit;
import dev.daybook.planner.type.ValueException;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.runtime.SqlFunctions;

/** The rarer functions on text. Those written out here are the ones where Calcite knows only ASCII, or splits a character. */
final class TextLibrary {

    private static final Pattern WORD = Pattern.compile("([\\p{L}\\p{N}])([\\p{L}\\p{M}\\p{N}]*+)");

    private TextLibrary() {}

    static List<LibraryFunction> functions() {
        return List.of(
                LibraryFunction.of("ASCII", INTEGER, Risk.NONE, in -> (long) SqlFunctions.ascii(in.text(0)), STRING),
                LibraryFunction.of("CHR", STRING, Risk.SOME_VALUES, in -> character(in.integer(0)), INTEGER),
                LibraryFunction.of(
                        "OCTET_LENGTH", INTEGER, Risk.NONE, in -> (long) ((ByteString) in.get(0)).length(), BINARY),
                LibraryFunction.of("REVERSE", STRING, Risk.NONE, in -> SqlFunctions.reverse(in.text(0)), STRING),
                LibraryFunction.of("INITCAP", STRING, Risk.NONE, in -> capitalize(in.text(0)), STRING),
                LibraryFunction.of(
                        "REPEAT", STRING, Risk.SOME_VALUES, in -> repeat(in.text(0), in.integer(1)), STRING, INTEGER),
                padding("LPAD", (text, filler) -> filler + text),
                padding("RPAD", (text, filler) -> text + filler),
                LibraryFunction.of(
                                "OVERLAY",
                                STRING,
                                Risk.SOME_VALUES,
                                TextLibrary::overlay,
                                STRING,
                                STRING,
                                INTEGER,
                                INTEGER)
                        .lastOptional(),
                LibraryFunction.of("TRANSLATE", STRING, Risk.NONE, TextLibrary::translate, STRING, STRING, STRING),
                LibraryFunction.of(
                        "SPLIT_PART",
                        STRING,
                        Risk.NONE,
                        in -> SqlFunctions.splitPart(in.text(0), in.text(1), Ints.saturatedCast(in.integer(2))),
                        STRING,
                        STRING,
                        INTEGER),
                LibraryFunction.of("SOUNDEX", STRING, Risk.SOME_VALUES, in -> SqlFunctions.soundex(in.text(0)), STRING),
                LibraryFunction.of(
                        "DIFFERENCE",
                        INTEGER,
                        Risk.SOME_VALUES,
                        in -> (long) SqlFunctions.difference(in.text(0), in.text(1)),
                        STRING,
                        STRING),
                digest("MD5", SqlFunctions::md5),
                digest("SHA1", SqlFunctions::sha1),
                digest("SHA256", SqlFunctions::sha256),
                digest("SHA512", SqlFunctions::sha512));
    }

    private static LibraryFunction digest(String name, Function<ByteString, String> function) {
        return LibraryFunction.of(name, STRING, Risk.NONE, in -> function.apply((ByteString) in.get(0)), BINARY);
    }

    private static LibraryFunction padding(String name, BinaryOperator<String> join) {
        LibraryFunction.Body body = in -> {
            long length = Math.max(0, in.integer(1));
            String text = Strings.left(in.text(0), length);
            String filler = in.size() > 2 ? in.text(2) : " ";
            long missing = length - Strings.length(text);
            long copies = LongMath.divide(missing, Math.max(1, Strings.length(filler)), RoundingMode.CEILING);
            return join.apply(text, Strings.left(repeat(filler, copies), missing));
        };
        return LibraryFunction.of(name, STRING, Risk.SOME_VALUES, body, STRING, INTEGER, STRING)
                .lastOptional();
    }

    private static String character(long point) {
        checkArgument(
                point >= 0
                        && point <= Character.MAX_CODE_POINT
                        && Character.getType((int) point) != Character.SURROGATE,
                "there is no such character");
        return Character.toString((int) point);
    }

    private static String capitalize(String text) {
        return WORD.matcher(text)
                .replaceAll(word ->
                        word.group(1).toUpperCase(Locale.ROOT) + word.group(2).toLowerCase(Locale.ROOT));
    }

    private static String repeat(String text, long count) {
        if (LongMath.saturatedMultiply(text.getBytes(UTF_8).length, count) > TextLimit.BYTES) {
            throw new ValueException(ErrorCode.LIMIT_EXCEEDED, "makes a text of more than 64 MB");
        }
        return text.repeat(Ints.saturatedCast(Math.max(0, count)));
    }

    private static String overlay(Arguments in) {
        long start = in.integer(2);
        checkArgument(start >= 1, "positions count from 1");
        long end = LongMath.saturatedAdd(start, in.size() > 3 ? in.integer(3) : Strings.length(in.text(1)));
        return Strings.slice(in.text(0), 1, start) + in.text(1) + Strings.slice(in.text(0), end, Long.MAX_VALUE);
    }

    private static String translate(Arguments in) {
        int[] from = in.text(1).codePoints().toArray();
        int[] to = in.text(2).codePoints().toArray();
        StringBuilder translated = new StringBuilder();
        in.text(0).codePoints().forEach(point -> {
            int index = Ints.indexOf(from, point);
            if (index < to.length) {
                translated.appendCodePoint(index < 0 ? point : to[index]);
            }
        });
        return translated.toString();
    }
}
