package dev.daybook.planner.yaml;

import com.google.common.base.CharMatcher;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Location;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Words YAML's own errors, with a hint where SQL or a token has collided with YAML's punctuation. */
final class SyntaxFaults {
    static final String QUOTE_TOKENS =
            "YAML reads { as the start of a mapping. Put the whole value in double quotes, as in \"{{EMEA}}\".";
    static final String QUOTE_COMMAS =
            "Inside { }, a comma ends a value. Put the whole value in double quotes, as in \"COALESCE(a, 0)\".";

    private static final int MAX_EXCERPT = 200;

    private record Trap(Pattern line, String hint) {
        Trap(String line, String hint) {
            this(Pattern.compile(line), hint);
        }
    }

    private static final List<Trap> TRAPS = List.of(
            new Trap("\\u00A0", "This line has a non-breaking space, which YAML does not take for a space."),
            new Trap("^```", "Remove the lines of backticks: they are Markdown, not YAML."),
            new Trap("^ *\\t", "YAML is indented with spaces, not tabs."),
            new Trap(":\\s+[^\"'\\s,]*\\{\\{", QUOTE_TOKENS),
            new Trap(
                    ":\\s+('[^']*'|\"[^\"]*\")\\s*[^\\s,}\\]#'\"]",
                    "A value that starts with a quote ends at the next one. Put the whole expression in quotes of the"
                            + " other kind, as in \"'9' || code\"."),
            new Trap("[\\[,-]\\s*\\*\\s*($|[,\\]])", "YAML reads * as an alias. Write it in quotes: \"*\"."),
            new Trap("\"[^\"]*\\\\", "Between double quotes, \\ starts an escape. Write \\\\, or / in a path."),
            new Trap("\\{.*:\\s+[^\"':]*\\([^)]*,", QUOTE_COMMAS),
            new Trap("\\{.*:\\s+[^\"',]*\\{\\{", QUOTE_TOKENS),
            new Trap("^[^{\"]*:\\s+[^{\"]*:\\s", "A value that holds \": \" needs double quotes around it."));

    private SyntaxFaults() {}

    static Fault describe(String file, String text, YamlEngineException error) {
        if (error instanceof MarkedYamlEngineException marked) {
            return describe(file, text, marked);
        }
        if (error instanceof ReaderException unprintable) {
            int codePoint = unprintable.getCodePoint();
            return Fault.at(
                    locationOf(file, text, Math.max(0, text.indexOf(codePoint))),
                    ErrorCode.INVALID_DEFINITION,
                    String.format("the file is not valid YAML: it holds the control character U+%04X", codePoint));
        }
        return Fault.at(
                new Location(file, 1),
                ErrorCode.INVALID_DEFINITION,
                "the file is not valid YAML: " + error.getMessage());
    }

    private static Fault describe(String file, String text, MarkedYamlEngineException error) {
        Location location = locationOf(file, error.getProblemMark());
        String line = text.lines().skip(location.line() - 1L).findFirst().orElse("");
        String message = "the file is not valid YAML: " + error.getProblem();
        int startLine = locationOf(file, error.getContextMark()).line();
        if (error.getContextMark().isPresent() && startLine != location.line()) {
            message += ", " + error.getContext() + " that starts on line " + startLine;
        }
        if (line.isBlank() || line.length() > MAX_EXCERPT) {
            return Fault.at(location, ErrorCode.INVALID_DEFINITION, message);
        }
        String caret = " ".repeat(error.getProblemMark().map(Mark::getColumn).orElse(0)) + "^";
        String hint = TRAPS.stream()
                .filter(trap -> trap.line().matcher(line).find())
                .map(Trap::hint)
                .findFirst()
                .orElse("");
        return new Fault(ErrorCode.INVALID_DEFINITION, location, 0, message, List.of(line, caret), hint);
    }

    static Location locationOf(String file, Optional<Mark> mark) {
        return new Location(file, mark.map(Mark::getLine).orElse(0) + 1);
    }

    static Location locationOf(String file, String text, int offset) {
        return new Location(file, CharMatcher.is('\n').countIn(text.substring(0, offset)) + 1);
    }
}
