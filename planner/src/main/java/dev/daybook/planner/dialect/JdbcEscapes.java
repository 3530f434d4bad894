package dev.daybook.planner.dialect;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts the JDBC escapes that Babel cannot read into standard SQL. Its own, such as dates and most functions, stay. */
final class JdbcEscapes {
    /** The JDBC names of types that the dialect knows by another. */
    private static final Map<String, String> TYPES = Map.of(
            "BIT", "BOOLEAN",
            "LONGVARBINARY", "VARBINARY",
            "LONGVARCHAR", "VARCHAR",
            "LONGNVARCHAR", "VARCHAR",
            "NCHAR", "VARCHAR",
            "NVARCHAR", "VARCHAR");

    private JdbcEscapes() {}

    static List<Token> expand(List<Token> written) {
        List<Token> tokens = new ArrayList<>();
        Deque<Integer> open = new ArrayDeque<>();
        for (Token token : written) {
            if (token.syntax().startsWith("{")) {
                open.push(tokens.size());
            }
            tokens.add(token);
            if (token.is("}") && !open.isEmpty()) {
                expandInPlace(tokens.subList(open.pop(), tokens.size()));
            }
        }
        return tokens;
    }

    private static void expandInPlace(List<Token> escape) {
        Token keyword = escape.get(1);
        int last = escape.size() - 1;
        if (escape.get(0).syntax().endsWith("FN") && keyword.is("CONVERT") && endsInType(escape)) {
            String type = escape.get(last - 2).syntax().replaceFirst("^SQL_", "");
            reword(escape, 1, "CAST");
            reword(escape, last - 3, "AS");
            reword(escape, last - 2, TYPES.getOrDefault(type, type));
        } else if (!escape.get(0).is("{")
                || last < 3
                || !Set.of("OJ", "ESCAPE", "LIMIT").contains(keyword.syntax())) {
            return;
        }
        escape.remove(last);
        escape.subList(0, keyword.is("OJ") ? 2 : 1).clear();
    }

    private static boolean endsInType(List<Token> escape) {
        int last = escape.size() - 1;
        return Token.at(escape, last - 3).is(",")
                && escape.get(last - 2).kind() == Token.Kind.WORD
                && escape.get(last - 1).is(")");
    }

    private static void reword(List<Token> tokens, int index, String word) {
        tokens.set(index, new Token(Token.Kind.WORD, word, tokens.get(index).span()));
    }
}
