package dev.daybook.planner.dialect;

import dev.daybook.planner.dialect.Token.Kind;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits SQL into tokens and drops its comments. Calcite's lexer knows neither selectors nor all of Unicode's letters. */
final class Lexer {
    private static final int LONGEST_NUMBER = 400;

    /** A named group for each kind of token. The groups that match only an opening quote are finished by hand. */
    private static final Pattern TOKEN = Pattern.compile(
            "(?<skip>[\\s\\h]++|--[^\\r\\n]*+|/\\*.*?\\*/)"
                    + "|(?<STRING>(?:[xXnNeE]|[uU]&)?')"
                    + "|(?<NAME>\")"
                    + "|(?<NUMBER>(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?)"
                    + "|(?<WORD>[\\p{L}_$][\\p{L}\\p{M}\\p{N}_$]*+)"
                    + "|(?<SELECTOR>\\{\\{[^{}]*+}})"
                    + "|(?<SYMBOL>\\{ *(?i:fn|ts|d|t)\\b|<=>|<>|<=|>=|!=|==|=>|->|<<|::|\\|\\||//|/\\*|.)",
            Pattern.DOTALL);

    private Lexer() {}

    /** Checks that quotes and parentheses are closed, and that there is at least one token. */
    static List<Token> tokens(Site site, @Nullable Span reference) {
        String text = site.text().value();
        List<Token> tokens = new ArrayList<>();
        Matcher matcher = TOKEN.matcher(text);
        int start = 0;
        while (start < text.length() && matcher.region(start, text.length()).lookingAt()) {
            Span span = new Span(site, start, matcher.end(), reference);
            for (Kind kind : Kind.values()) {
                if (matcher.start(kind.name()) >= 0) {
                    span = (kind == Kind.STRING || kind == Kind.NAME) ? throughClosingQuote(span) : span;
                    tokens.add(checked(new Token(kind, span.text(), span)));
                }
            }
            start = span.end();
        }
        if (tokens.isEmpty()) {
            throw new Span(site, 0, text.length(), reference).invalid("has an empty expression", "");
        }
        checkParentheses(tokens);
        return tokens;
    }

    private static Span throughClosingQuote(Span opening) {
        String text = opening.site().text().value();
        char quote = text.charAt(opening.end() - 1);
        boolean backslashEscapes = opening.text().equalsIgnoreCase("E'");
        int next = opening.end();
        while (next < text.length()) {
            char character = text.charAt(next++);
            boolean doubled = character == quote && next < text.length() && text.charAt(next) == quote;
            if (doubled || (backslashEscapes && character == '\\')) {
                next++;
            } else if (character == quote) {
                return new Span(opening.site(), opening.start(), next, opening.reference());
            }
        }
        throw opening.invalid(
                "opens a quote that is never closed", "a quote inside quotes is written twice, as in 'O''Brien'");
    }

    private static Token checked(Token token) {
        if (token.kind() == Kind.NUMBER && token.text().length() > LONGEST_NUMBER) {
            throw token.span().invalid("has a number of more than " + ColumnType.MAX_PRECISION + " digits", "");
        }
        String text = token.span().site().text().value();
        int next = token.span().end();
        // In a query, the rest of 1_000 or 0x10 would pass for an alias.
        if (token.kind() == Kind.NUMBER
                && next < text.length()
                && (text.charAt(next) == '_' || Character.isLetter(text.charAt(next)))) {
            throw token.span()
                    .invalid("has a number that runs into a word", "write only digits, or put a space after them");
        }
        return switch (token.syntax()) {
            // Calcite would take the rest of the line for a comment.
            case "//" ->
                throw token.span()
                        .invalid("uses //, which is not an operator", "write FLOOR(a / b), or -- for a comment");
            case "/*" -> throw token.span().invalid("opens a comment that is never closed", "");
            case "==" -> throw token.span().invalid("uses ==, which is not an operator", "write =");
            case "^" ->
                throw token.span()
                        .invalid("uses ^, which databases read in different ways", "write POWER(a, b) or BITXOR(a, b)");
            case "`" -> throw token.span().invalid("uses `, which is not a quote", "write \"name\" or 'text'");
            default -> token;
        };
    }

    private static void checkParentheses(List<Token> tokens) {
        Deque<Token> open = new ArrayDeque<>();
        for (Token token : tokens) {
            if (token.is("(")) {
                open.push(token);
            } else if (token.is(")") && open.poll() == null) {
                throw token.span().invalid("closes a parenthesis that was never opened", "");
            }
        }
        if (!open.isEmpty()) {
            throw open.pop().span().invalid("opens a parenthesis that is never closed", "");
        }
    }
}
