package dev.daybook.planner.query;

import dev.daybook.planner.dialect.Template;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlParserPos;

/** What a {@link Deferred} call stands for. Two calls on equal operands are equal if their meanings have the same key. */
sealed interface Meaning {
    default Object key() {
        return this;
    }

    /** A piece of an expression, whose operands fill its holes. */
    record Written(Template template) implements Meaning {
        @Override
        public Object key() {
            return template.shape();
        }
    }

    /** The AND of the operands, written at these positions: the whole of a WHERE, ON, HAVING or QUALIFY. */
    record Condition(List<SqlParserPos> terms) implements Clause {}

    /** Takes the place of a condition. All but a {@link Condition} mark a filter or a join that stands for something else. */
    non-sealed interface Clause extends Meaning {}

    /** On the UNION of a recursive WITH query. */
    record Recursive(String name, List<String> columns, SqlParserPos position) implements Clause {}

    /** On what stands for such a query inside itself. */
    record Previous(Recursive query) implements Clause {}

    /** On a LATERAL query, with the values that it uses: columns of the tables on its left, or those of a query further out. */
    record Lateral(List<RexNode> arguments) implements Clause {}

    /** On an ASOF join. The operands are the two sides of its MATCH_CONDITION, and its ON. */
    record Closest(SqlKind comparison, SqlParserPos position) implements Clause {}

    /** On a SELECT that is yet to be given its keys: all columns but these. */
    record Pivot(Set<String> used) implements Clause {}

    record Parameter(int index) implements Meaning {}

    /** The first operand that is not NULL: a column that USING merges, or a single value that is only passed on. */
    record FirstValue() implements Meaning {}

    /** Whether the only operand, a {@link Nested}, has rows. */
    record Exists() implements Meaning {}

    /** The one value of the only operand, a {@link Nested}. It is guarded if the expression around it may skip it. */
    record Scalar(SqlParserPos position, boolean guarded) implements Meaning {
        @Override
        public Object key() {
            return List.of(Scalar.class, guarded);
        }
    }

    /** Whether the operands compare so with some row of the last one, a {@link Nested}; or the NOT of that. */
    record Some(SqlKind comparison, boolean negated, SqlParserPos position) implements Meaning {
        @Override
        public Object key() {
            return List.of(comparison, negated);
        }
    }

    /** A subquery. The operands are the values that it uses from the query around it. */
    record Nested(RelNode rows) implements Meaning {}

    /** Inside a subquery, an operand of its {@link Nested}. */
    record Argument(int index) implements Meaning {}

    /** A column of an enclosing query, out of the sight of Calcite, which would want it grouped. */
    record OuterColumn(SqlIdentifier name) implements Meaning {
        @Override
        public Object key() {
            return name.names;
        }
    }
}
