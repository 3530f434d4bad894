package dev.daybook.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Text cut at the semicolons that are outside quotes and comments.
 *
 * @param rest what follows the last of them; empty if that is only spaces and comments
 */
record Script(List<String> complete, String rest) {
    private static final Pattern PIECE = Pattern.compile(
            "(?<blank>\\s+|--[^\\n]*|/\\*.*?\\*/)|'[^']*'?|\"[^\"]*\"?|/\\*.*|(?<end>;)|.", Pattern.DOTALL);

    static Script of(String text) {
        List<String> complete = new ArrayList<>();
        int start = -1;
        for (Matcher piece = PIECE.matcher(text); piece.find(); ) {
            if (piece.start("end") >= 0) {
                if (start >= 0) {
                    complete.add(text.substring(start, piece.start()));
                }
                start = -1;
            } else if (start < 0 && piece.start("blank") < 0) {
                start = piece.start();
            }
        }
        return new Script(complete, start < 0 ? "" : text.substring(start));
    }

    List<String> all() {
        return rest.isEmpty()
                ? complete
                : Stream.concat(complete.stream(), Stream.of(rest)).toList();
    }
}
