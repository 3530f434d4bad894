package dev.daybook.planner.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Puts the clauses of other databases that Babel cannot read, such as TOP, into ones that it can. */
final class QueryIdioms {
    private static final Set<String> AT_ODDS_WITH_TOP =
            Set.of("UNION", "INTERSECT", "EXCEPT", "MINUS", "LIMIT", "FETCH", "OFFSET");

    private QueryIdioms() {}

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
                supplyFrom(tokens, i);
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
        int end = next(tokens, top, 1, AT_ODDS_WITH_TOP);
        for (int index : List.of(next(tokens, top - 1, -1, AT_ODDS_WITH_TOP), end)) {
            String other = Token.at(tokens, index).syntax();
            if (AT_ODDS_WITH_TOP.contains(other)) {
                throw keyword.span()
                        .invalid("uses TOP beside " + other, "put its SELECT in parentheses, or write LIMIT");
            }
        }
        tokens.addAll(end, List.of(new Token(Token.Kind.WORD, "LIMIT", keyword.span()), count));
    }

    /** Gives a WHERE that has no FROM a table of one row. */
    private static void supplyFrom(List<Token> tokens, int select) {
        int clause = next(tokens, select + 1, 1, Set.of("FROM", "WHERE", "SELECT"));
        if (follow(tokens, clause, "WHERE") && !follow(tokens, clause - 1, ".") && !follow(tokens, clause - 1, "*")) {
            tokens.add(
                    clause,
                    new Token(
                            Token.Kind.WORD,
                            "FROM (VALUES 1)",
                            tokens.get(clause).span()));
        }
    }

    /** The first of some words in one direction, outside any inner parentheses; or else where the outer ones end. */
    private static int next(List<Token> tokens, int from, int step, Set<String> words) {
        int index = from;
        for (int depth = 0; index >= 0 && index < tokens.size(); index += step) {
            Token token = tokens.get(index);
            depth += token.is("(") ? step : token.is(")") ? -step : 0;
            if (depth < 0 || (depth == 0 && words.contains(token.syntax()))) {
                break;
            }
        }
        return index;
    }

    private static boolean follow(List<Token> tokens, int start, String... words) {
        return IntStream.range(0, words.length)
                .allMatch(i -> Token.at(tokens, start + i).is(words[i]));
    }
}
