package dev.daybook.planner.dialect;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.apache.calcite.sql.validate.SqlConformanceEnum;

/**
 * An expression or a query, rewritten so that Calcite's Babel parser reads it as the dialect means it. Each token gets a line
 * of its own, which is how the parser's positions lead back to what the user wrote.
 */
public final class SqlText {
    public static final SqlParser.Config PARSER = SqlParser.config()
            .withParserFactory(SqlBabelParserImpl.FACTORY)
            .withConformance(SqlConformanceEnum.BABEL)
            .withUnquotedCasing(Casing.UNCHANGED)
            .withCaseSensitive(false)
            .withIdentifierMaxLength(Integer.MAX_VALUE);

    private static final Pattern UNIT_IN_QUOTES = Pattern.compile("'\\s*([+-]?[\\d.]+)\\s*([a-zA-Z]+)\\s*'");
    private static final Splitter LINES = Splitter.onPattern("\r\n|\r|\n");

    private final StringBuilder sql = new StringBuilder();
    private final List<Token> tokenOfLine = new ArrayList<>();

    private SqlText(List<Token> tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            String text = Token.at(tokens, i - 1).is("INTERVAL") ? withUnitOutside(token.text()) : token.text();
            sql.append(text).append('\n');
            boolean isQuoted = token.kind() == Token.Kind.STRING || token.kind() == Token.Kind.NAME;
            tokenOfLine.addAll(Collections.nCopies(isQuoted ? Iterables.size(LINES.split(text)) : 1, token));
        }
    }

    /** Throws {@link DaybookException} for unclosed quotes or parentheses, and for nesting that is too deep. */
    public static SqlText of(Site site, Predicate<String> isColumn) {
        return of(Lexer.tokens(site, null), isColumn);
    }

    static SqlText of(List<Token> tokens, Predicate<String> isColumn) {
        return new SqlText(Regrouping.regroup(KeywordColumns.quote(tokens, isColumn)));
    }

    /** What to give a parser that is configured with {@link #PARSER}. */
    public String sql() {
        return sql.toString();
    }

    /** A fault that underlines what the user wrote at a position in {@link #sql}. */
    public Fault fault(SqlParserPos position, ErrorCode code, String predicate, String hint) {
        return span(position).fault(code, predicate, hint);
    }

    /** Restates the parser's complaint in terms of what the user wrote. */
    public DaybookException syntaxError(SqlParseException e) {
        SqlParserPos position = requireNonNullElse(e.getPos(), SqlParserPos.ZERO);
        int line = position.getLineNum();
        boolean ranOut = false;
        if (e.getCause() instanceof org.apache.calcite.sql.parser.babel.ParseException cause
                && cause.currentToken != null) {
            // The parser looks ahead, and the last token that it saw is the one that it could not place.
            var last = cause.currentToken;
            for (int ahead = Arrays.stream(cause.expectedTokenSequences)
                            .mapToInt(way -> way.length)
                            .max()
                            .orElse(1);
                    ahead > 0 && last.next != null;
                    ahead--) {
                last = last.next;
            }
            line = last.beginLine;
            ranOut = last.kind == 0;
        }
        Span span = tokenAt(line).span();
        if (ranOut || span.text().isEmpty()) {
            return new Span(span.site(), span.end(), span.end(), null)
                    .invalid("has an expression that ends too soon", "");
        }
        boolean isExplained = e.getCause() instanceof org.apache.calcite.runtime.CalciteException;
        return span.invalid(
                "has a syntax error at " + Ascii.truncate(span.text(), 40, "..."),
                isExplained ? String.valueOf(e.getMessage()).lines().findFirst().orElse("") : "");
    }

    SqlNode parseExpression() {
        try {
            return SqlParser.create(sql(), PARSER).parseExpression();
        } catch (SqlParseException e) {
            throw syntaxError(e);
        }
    }

    int size() {
        return tokenOfLine.size();
    }

    Span span(SqlParserPos position) {
        return tokenAt(position.getLineNum())
                .span()
                .through(tokenAt(position.getEndLineNum()).span());
    }

    private Token tokenAt(int line) {
        return tokenOfLine.get(Ints.constrainToRange(line - 1, 0, tokenOfLine.size() - 1));
    }

    /** PostgreSQL's {@code INTERVAL '3 days'} in the standard form. */
    private static String withUnitOutside(String literal) {
        Matcher parts = UNIT_IN_QUOTES.matcher(literal);
        return parts.matches() ? "'" + parts.group(1) + "' " + parts.group(2) : literal;
    }
}
