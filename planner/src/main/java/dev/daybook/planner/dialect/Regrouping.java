package dev.daybook.planner.dialect;

import dev.daybook.planner.dialect.Token.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/**
 * Adds the parentheses that Babel needs, and refuses nesting that is too deep.
 *
 * <ul>
 *   <li>Babel applies {@code ::} to everything on its left, so that {@code a * b::integer} would round the product.
 *   <li>It takes quadratic time and a stack frame a term for a chain of AND or OR, so long chains become balanced trees.
 * </ul>
 */
final class Regrouping {
    private static final int GROUP_SIZE = 16;
    private static final Set<String> CLAUSE_STARTS =
            Set.of(",", ";", "WHEN", "THEN", "ELSE", "SELECT", "WHERE", "BY", "ON", "HAVING", "QUALIFY");
    private static final Set<String> TYPE_WORDS =
            Set.of("PRECISION", "VARYING", "WITH", "WITHOUT", "LOCAL", "TIME", "ZONE");

    /** What is known inside one pair of parentheses, or one CASE. */
    private static final class Level {
        final List<Integer> ands = new ArrayList<>();
        final List<Integer> ors = new ArrayList<>();
        final boolean isCase;
        int operandStart;
        int openBetweens;
        int operatorsInTerm;
        int castsInTerm;

        Level(boolean isCase) {
            this.isCase = isCase;
        }
    }

    private final List<Token> tokens;
    private final int[] opensBefore;
    private final int[] closesAfter;
    private final Deque<Level> outer = new ArrayDeque<>();
    private Level level = new Level(false);

    private Regrouping(List<Token> tokens) {
        this.tokens = tokens;
        opensBefore = new int[tokens.size()];
        closesAfter = new int[tokens.size()];
    }

    static List<Token> regroup(List<Token> tokens) {
        Regrouping pass = new Regrouping(tokens);
        for (int i = 0; i < tokens.size(); i++) {
            pass.visit(i);
        }
        pass.endClause();
        List<Token> grouped = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            grouped.addAll(Collections.nCopies(pass.opensBefore[i], token.rewritten("(")));
            grouped.add(token);
            grouped.addAll(Collections.nCopies(pass.closesAfter[i], token.rewritten(")")));
        }
        return grouped;
    }

    private void visit(int index) {
        Token token = tokens.get(index);
        if (token.role() == Role.OPERAND) {
            level.operandStart = index;
        }
        if (token.is("(") || token.is("[") || token.syntax().startsWith("{") || token.is("CASE")) {
            outer.push(level);
            level = new Level(token.is("CASE"));
        } else if (!outer.isEmpty()
                && (token.is(")") || token.is("]") || token.is("}") || (token.is("END") && level.isCase))) {
            endClause();
            level = outer.pop();
        } else if (token.is("::")) {
            level.castsInTerm++;
            enclose(level.operandStart, endOfType(index + 1));
        } else if (token.role() == Role.OPERATOR || token.is("IS")) {
            visitOperator(index);
        }
        // The translator measures the depth exactly. An operator can be three tokens, and each nests at most once.
        if (outer.size() > Span.DEEPEST_NESTING
                || level.castsInTerm > Span.DEEPEST_NESTING
                || level.operatorsInTerm > 3 * Span.DEEPEST_NESTING) {
            throw token.span().tooDeep();
        }
    }

    private void visitOperator(int index) {
        Token token = tokens.get(index);
        if (token.is("AND") && level.openBetweens > 0) {
            level.openBetweens--;
        } else if (token.is("AND")) {
            level.ands.add(index);
            endTerm();
        } else if (token.is("OR")) {
            balance(level.ands);
            level.ors.add(index);
            endTerm();
        } else if (CLAUSE_STARTS.contains(token.syntax())) {
            endClause();
        } else {
            level.openBetweens += token.is("BETWEEN") ? 1 : 0;
            level.operatorsInTerm++;
        }
    }

    private void endTerm() {
        level.operatorsInTerm = 0;
        level.castsInTerm = 0;
    }

    private void endClause() {
        balance(level.ands);
        balance(level.ors);
        endTerm();
    }

    /** Encloses only what lies between two connectives, so it need not know where the chain starts or ends. */
    private void balance(List<Integer> connectives) {
        for (int size = GROUP_SIZE; size < connectives.size(); size *= GROUP_SIZE) {
            for (int first = 0; first + size < connectives.size(); first += size) {
                enclose(connectives.get(first) + 1, connectives.get(first + size) - 1);
            }
        }
        connectives.clear();
    }

    private int endOfType(int name) {
        int last = Math.min(name, tokens.size() - 1);
        while (TYPE_WORDS.contains(Token.at(tokens, last + 1).syntax())) {
            last++;
        }
        if (Token.at(tokens, last + 1).is("(")) {
            while (!tokens.get(last).is(")")) {
                last++;
            }
        }
        return last;
    }

    private void enclose(int first, int last) {
        opensBefore[first]++;
        closesAfter[last]++;
    }
}
