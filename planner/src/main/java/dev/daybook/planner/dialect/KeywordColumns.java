package dev.daybook.planner.dialect;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.daybook.planner.dialect.Token.Kind;
import dev.daybook.planner.dialect.Token.Role;
import dev.daybook.planner.function.DateUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Lets a column win over a keyword, by quoting it wherever an operand is due. It follows the tokens only far enough to know
 * where that is, and notes each token's role for later passes.
 */
final class KeywordColumns {
    private static final Set<String> NEVER_NAMES = words("NULL TRUE FALSE NOT");

    /** Where an operand is due, one is still due after these. */
    private static final Set<String> PREFIXES =
            words("NOT CASE WHEN INTERVAL DISTINCT ALL BOTH LEADING TRAILING FROM SYMMETRIC ASYMMETRIC SELECT WHERE");

    /** After an operand, these call for another. */
    private static final Set<String> INFIXES = words(
            "AND OR WHEN THEN ELSE BETWEEN LIKE ILIKE RLIKE ESCAPE IN FROM FOR PLACING SELECT WHERE BY ON HAVING QUALIFY MATCH_CONDITION");

    private static final Set<String> POSTFIXES = words("IS NOT END AS SIMILAR ASC DESC");
    private static final Set<String> FRAME_STARTS = words("BETWEEN UNBOUNDED CURRENT");
    private static final Set<String> CLOSERS = words(") ] } ?");
    private static final Set<String> CASTS = words("CAST TRY_CAST SAFE_CAST");
    private static final Set<String> UNIT_FIRST =
            words("EXTRACT TIMESTAMPADD TIMESTAMPDIFF DATEADD DATEDIFF DATEPART DATE_PART");

    private final List<Token> written;
    private final Predicate<String> isColumn;
    private final List<Token> marked = new ArrayList<>();

    /** For each open parenthesis, the syntax before it. */
    private final Deque<String> callers = new ArrayDeque<>();

    private boolean operandIsDue = true;

    private KeywordColumns(List<Token> written, Predicate<String> isColumn) {
        this.written = written;
        this.isColumn = isColumn;
    }

    static List<Token> quote(List<Token> tokens, Predicate<String> isColumn) {
        KeywordColumns pass = new KeywordColumns(tokens, isColumn);
        tokens.forEach(pass::add);
        return pass.marked;
    }

    private static Set<String> words(String spaced) {
        return Set.copyOf(Splitter.on(' ').splitToList(spaced));
    }

    private void add(Token original) {
        Token token = (original.kind() == Kind.WORD && isName(original))
                ? new Token(Kind.NAME, '"' + original.text() + '"', original.span())
                : original;
        if (beginsGroupsFrame(token)) {
            token = new Token(Kind.WORD, "ROWS", token.span());
        } else if ((token.is("ISNULL") || token.is("NOTNULL"))
                && !operandIsDue
                && !behind(1).is("AS")) {
            // Babel would take PostgreSQL's short forms for aliases.
            token = new Token(Kind.WORD, token.is("ISNULL") ? "IS NULL" : "IS NOT NULL", token.span());
        } else if (token.is("(")) {
            callers.push(behind(1).syntax());
        } else if (token.is(")")) {
            callers.pop();
        }
        Role role = roleOf(token);
        operandIsDue =
                role == Role.OPERATOR || token.is("(") || (role == Role.OPERAND && PREFIXES.contains(token.syntax()));
        marked.add(token.as(role));
    }

    private boolean beginsGroupsFrame(Token token) {
        return token.is("GROUPS")
                && !operandIsDue
                && (FRAME_STARTS.contains(ahead(1).syntax()) || ahead(1).kind() == Kind.NUMBER);
    }

    private Role roleOf(Token token) {
        String syntax = token.syntax();
        if (token.kind() == Kind.SYMBOL) {
            if (token.is("(") || token.is("?") || syntax.startsWith("{")) {
                return operandIsDue ? Role.OPERAND : Role.OTHER;
            }
            boolean isStar = token.is("*")
                    && (operandIsDue ? !behind(1).is("~") : behind(1).is("."));
            return (CLOSERS.contains(syntax) || isStar || token.is(".") || token.is("::")) ? Role.OTHER : Role.OPERATOR;
        }
        if (operandIsDue) {
            return (PREFIXES.contains(syntax) && !token.is("CASE") && !token.is("INTERVAL"))
                    ? Role.OPERATOR
                    : Role.OPERAND;
        }
        return (INFIXES.contains(syntax) || (token.is("TO") && behind(1).is("SIMILAR"))) ? Role.OPERATOR : Role.OTHER;
    }

    private boolean isName(Token word) {
        String syntax = word.syntax();
        if (behind(1).is(".") || ahead(1).is(".") || !CharMatcher.ascii().matchesAllOf(syntax)) {
            return true;
        }
        if (NEVER_NAMES.contains(syntax)
                || ahead(1).is("(")
                || ahead(1).is("[")
                || ahead(1).is("BY")
                || (word.is("CURRENT") && ahead(1).is("ROW"))
                || (behind(1).is("(") && (behind(2).is("OVER") || behind(2).is("AS")) && ahead(1).is("BETWEEN"))
                || ahead(1).kind() == Kind.STRING) {
            return false;
        }
        if (behind(1).is("AS")) {
            return !CASTS.contains(requireNonNullElse(callers.peek(), "")) && isColumn.test(word.text());
        }
        if (!operandIsDue
                || (behind(1).is("(")
                        && UNIT_FIRST.contains(behind(2).syntax())
                        && DateUnit.named(syntax).isPresent())) {
            return false;
        }
        if (isColumn.test(word.text())) {
            return !PREFIXES.contains(syntax) || (endsOperand(ahead(1)) && !continuesSyntax(word));
        }
        // An unknown column is a clearer fault than a misplaced keyword.
        return endsOperand(ahead(1))
                && !(PREFIXES.contains(syntax) || INFIXES.contains(syntax) || word.is("UNKNOWN"))
                && DateUnit.named(syntax).isEmpty()
                && !Calls.needsNoParentheses(syntax);
    }

    private static boolean endsOperand(Token next) {
        return next.kind() == Kind.SYMBOL
                ? !next.text().startsWith("{")
                : INFIXES.contains(next.syntax()) || POSTFIXES.contains(next.syntax());
    }

    /** Whether a prefix is one after all, though what follows it could also follow a column. */
    private boolean continuesSyntax(Token word) {
        Token next = ahead(1);
        return switch (word.syntax()) {
            case "CASE" -> (next.is("WHEN") && !behind(1).is("CASE")) || next.is("CASE");
            case "WHEN" -> behind(1).is("CASE");
            case "INTERVAL" -> (next.is("-") || next.is("+")) && ahead(2).kind() == Kind.STRING;
            case "WHERE" -> behind(2).is("FILTER");
            case "SELECT" -> next.is("NOT") || (next.is("*") && (ahead(2).is("FROM") || ahead(2).is(",")));
            default -> "TRIM".equals(callers.peek()) && next.is("FROM");
        };
    }

    private Token behind(int distance) {
        return marked.size() < distance ? Token.at(written, -1) : marked.get(marked.size() - distance);
    }

    private Token ahead(int distance) {
        return Token.at(written, marked.size() + distance);
    }
}
