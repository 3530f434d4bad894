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
import dev.daybook.planner.function.TypingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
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
import org.apache.calcite.util.Util;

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

    /** A query's columns are not known until it is parsed. These are the likely ones that Babel would take for keywords. */
    private static final Set<String> ORDINARY_NAMES = Set.of("DATE", "TIME", "TIMESTAMP", "USER");

    private static final Set<String> NOT_QUERIES = Set.copyOf(Splitter.on(' ')
            .splitToList(
                    "INSERT UPDATE DELETE MERGE UPSERT CREATE ALTER DROP TRUNCATE GRANT REVOKE SET RESET CALL COPY "
                            + "BEGIN COMMIT ROLLBACK DISCARD SHOW DESCRIBE"));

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

    /** A whole statement, which may end in a semicolon. Any that is not a query is refused. */
    public static SqlText ofQuery(Site site) {
        List<Token> tokens = JdbcEscapes.expand(Lexer.tokens(site, null));
        while (tokens.size() > 1 && Util.last(tokens).is(";")) {
            tokens.remove(tokens.size() - 1);
        }
        for (Token token : tokens) {
            if (token.is(";")) {
                throw token.span().invalid("has a semicolon before its end", "send one statement at a time");
            }
        }
        SqlText text = of(QueryIdioms.standard(tokens), word -> ORDINARY_NAMES.contains(Ascii.toUpperCase(word)));
        if (NOT_QUERIES.contains(tokens.get(0).syntax())) {
            throw text.readOnly();
        }
        return text;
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

    public DaybookException fault(SqlParserPos position, TypingException cause) {
        Span span = span(position);
        return cause.at(span.site(), span.start(), span.end()).toException();
    }

    public DaybookException invalid(SqlNode node, String predicate, String hint) {
        return span(node.getParserPosition()).invalid(predicate, hint);
    }

    /** The refusal of a statement that is not a query. */
    public DaybookException readOnly() {
        return tokenAt(1)
                .span()
                .fault(
                        ErrorCode.READ_ONLY,
                        "is not a SELECT, and SQL here is read-only",
                        "datasets are changed by running projects")
                .toException();
    }

    public Site site() {
        return tokenAt(1).span().site();
    }

    public int parameterCount() {
        return (int) tokenOfLine.stream().filter(token -> token.is("?")).count();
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

    public SqlNode parseStatement() {
        try {
            return SqlParser.create(sql(), PARSER).parseStmt();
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
