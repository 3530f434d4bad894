package dev.daybook.planner.dialect;

import com.google.common.base.Ascii;
import java.util.List;

/** A piece of SQL. A pass may change its text, but the span stays on what the user wrote. */
record Token(Kind kind, String text, Span span, Role role) {
    enum Kind {
        /** A keyword, or a name with no quotes. */
        WORD,
        NAME,
        STRING,
        NUMBER,
        SYMBOL,
        SELECTOR
    }

    /** Known only after {@link KeywordColumns}. */
    enum Role {
        /** Begins an operand. */
        OPERAND,
        /** An operand must follow. */
        OPERATOR,
        OTHER
    }

    Token(Kind kind, String text, Span span) {
        this(kind, text, span, Role.OTHER);
    }

    /** A word in capitals, or a symbol; empty for names and literals. */
    String syntax() {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) ? Ascii.toUpperCase(text) : "";
    }

    boolean is(String syntax) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && Ascii.equalsIgnoreCase(text, syntax);
    }

    Token as(Role newRole) {
        return new Token(kind, text, span, newRole);
    }

    /** Another piece of syntax in the same place. */
    Token rewritten(String syntax) {
        return new Token(Kind.SYMBOL, syntax, span);
    }

    /** The token at an index, or past either end one that matches nothing. */
    static Token at(List<Token> tokens, int index) {
        return (index >= 0 && index < tokens.size())
                ? tokens.get(index)
                : tokens.get(0).rewritten("");
    }
}
