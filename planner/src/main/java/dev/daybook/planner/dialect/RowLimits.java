package dev.daybook.planner.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Puts the ways to limit a query that Babel cannot read into ones that it can. */
final class RowLimits {
    private static final Set<String> AT_ODDS_WITH_TOP =
            Set.of("UNION", "INTERSECT", "EXCEPT", "MINUS", "LIMIT", "FETCH", "OFFSET");

    private RowLimits() {}

    static List<Token> standard(List<Token> written) {
        List<Token> tokens = new ArrayList<>(written);
        if (follow(tokens, tokens.size() - 3, "FOR", "READ", "ONLY")) {
            tokens.subList(tokens.size() - 3, tokens.size()).clear();
        }
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.is("FETCH") && (follow(tokens, i + 2, "ROW", "ONLY") || follow(tokens, i + 2, "ROWS", "ONLY"))) {
                tokens.add(i + 2, new Token(Token.Kind.NUMBER, "1", token.span()));
            } else if (token.is("SELECT")) {
                int top = i + (follow(tokens, i + 1, "DISTINCT") || follow(tokens, i + 1, "ALL") ? 2 : 1);
                if (follow(tokens, top, "TOP")) {
                    moveTop(tokens, top);
                }
            }
        }
        return tokens;
    }

    private static void moveTop(List<Token> tokens, int top) {
        boolean enclosed = follow(tokens, top + 1, "(") && follow(tokens, top + 3, ")");
        Token keyword = tokens.get(top);
        Token count = Token.at(tokens, top + (enclosed ? 2 : 1));
        if (count.kind() != Token.Kind.NUMBER) {
            return;
        }
        tokens.subList(top, top + (enclosed ? 4 : 2)).clear();
        if (follow(tokens, top, "PERCENT") || follow(tokens, top, "WITH")) {
            throw keyword.span().invalid("uses TOP with PERCENT or WITH TIES, which is not supported", "write QUALIFY");
        }
        edge(tokens, top, -1, keyword);
        tokens.addAll(
                edge(tokens, top, 1, keyword), List.of(new Token(Token.Kind.WORD, "LIMIT", keyword.span()), count));
    }

    /** Where the parentheses around a SELECT, or else the statement, end in one direction. */
    private static int edge(List<Token> tokens, int from, int step, Token top) {
        int index = step < 0 ? from - 1 : from;
        for (int depth = 0; index >= 0 && index < tokens.size(); index += step) {
            Token token = tokens.get(index);
            depth += token.is("(") ? step : token.is(")") ? -step : 0;
            if (depth < 0) {
                break;
            } else if (depth == 0 && AT_ODDS_WITH_TOP.contains(token.syntax())) {
                throw top.span()
                        .invalid("uses TOP beside " + token.syntax(), "put its SELECT in parentheses, or write LIMIT");
            }
        }
        return index;
    }

    private static boolean follow(List<Token> tokens, int start, String... words) {
        return IntStream.range(0, words.length)
                .allMatch(i -> Token.at(tokens, start + i).is(words[i]));
    }
}
