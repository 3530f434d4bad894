package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

/** Makes inputs that are nearly right, and checks that each gets a result or a coded error. */
final class Fuzz {
    private static final List<String> ODDITIES = List.of(
            "",
            " ",
            "\t",
            "\n",
            "\r",
            "\0",
            "'",
            "\"",
            "`",
            "\\",
            "(",
            ")",
            "[",
            "]",
            "{",
            "}",
            "{{",
            "}}",
            ",",
            ".",
            "..",
            ":",
            ";",
            "-",
            "--",
            "+",
            "*",
            "/",
            "/*",
            "%",
            "&",
            "!",
            "|",
            "?",
            "#",
            "@",
            "$",
            "~",
            "=",
            "<",
            ">",
            "e",
            "E",
            "0",
            "00",
            "-1",
            "13",
            "99",
            "0000",
            "9999",
            "2147483648",
            "9223372036854775808",
            "9".repeat(40),
            "e999999999",
            "e-999999999",
            "null",
            "é",
            "İ",
            "ß",
            "٣",
            "😀",
            "\u00a0",
            "\u2212",
            "\ufeff",
            "\u2028",
            "../");

    private final Random random;

    /** A failure is reported with the seed of the source, and so can be had again. */
    Fuzz(Random source) {
        random = new Random(source.nextLong());
    }

    Random random() {
        return random;
    }

    <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** One of the samples, with a few pieces dropped, repeated, made odd or taken from another. */
    String mutated(List<String> samples) {
        List<String> pieces = pieces(any(samples));
        for (int edits = 1 + random.nextInt(2) * random.nextInt(4); edits > 0; edits--) {
            int at = random.nextInt(pieces.size());
            String piece = pieces.get(at);
            pieces.set(
                    at,
                    switch (random.nextInt(7)) {
                        case 0 -> piece.repeat(any(List.of(0, 2, 3, 300)));
                        case 1 -> piece + any(ODDITIES);
                        case 2 -> any(ODDITIES);
                        case 3 -> piece + any(pieces(any(samples)));
                        default -> alike(piece, pieces(String.join(" ", samples)));
                    });
        }
        return String.join("", pieces);
    }

    /** A word for a word, or a number for a number, gets past a parser to what lies behind it. */
    private String alike(String piece, List<String> others) {
        List<String> alike = Stream.concat(others.stream(), ODDITIES.stream())
                .filter(other -> !other.isEmpty()
                        && !piece.isEmpty()
                        && Character.getType(other.charAt(0)) == Character.getType(piece.charAt(0)))
                .toList();
        return alike.isEmpty() ? piece : any(alike);
    }

    private static List<String> pieces(String text) {
        return Pattern.compile("(?s)\\w+|.")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    static void survives(String input, Executable use) {
        assertTimeoutPreemptively(
                Duration.ofMinutes(1),
                () -> {
                    try {
                        use.execute();
                    } catch (DaybookException e) {
                        assertThat(e.faults()).as(input).noneMatch(fault -> fault.code() == ErrorCode.INTERNAL);
                    } catch (Exception | Error e) {
                        throw new AssertionError("no coded error for: " + input, e);
                    }
                },
                input);
    }
}
