package dev.daybook.tests.differential;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operation of the model. A selector of {@link Expression#ALWAYS} is left out of the definition. */
sealed interface Step {
    /** How an assignment comes by its column. */
    enum Target {
        EXISTING,
        DECLARED,
        INFERRED
    }

    record Assign(Field field, Expression expression, Target target) {}

    record Grouping(List<Field> keys, List<Assign> aggregations) {}

    /** A dataset's rows, as a join or an append reads them. */
    record Source(
            Table table, Expression selector, @Nullable Grouping grouping) {}

    /** Two columns that a join wants equal; {@code right} is named without the alias. */
    record Key(Field left, Field right) {}

    record Lookup(String alias, Source source, List<Key> keys, Expression residual, boolean required) {
        Expression on() {
            List<Expression> terms = new ArrayList<>();
            keys.forEach(key -> terms.add(Expression.call(
                    Expression.Form.EQUAL,
                    Expression.column(key.left()),
                    Expression.column(key.right().under(alias)))));
            if (!residual.equals(Expression.ALWAYS)) {
                terms.add(residual);
            }
            return Expression.all(terms);
        }
    }

    record Ordering(Field field, boolean descending, boolean nullsFirst) {}

    record Update(Expression selector, List<Lookup> lookups, List<Assign> assignments) implements Step {}

    record Copy(Update update) implements Step {}

    /** A step whose expressions may use the fields of some windows. */
    record Windowed(List<Window> windows, Step step) implements Step {}

    record Allocate(Expression selector, Lookup to, Expression weight, List<Field> amounts, List<Assign> assignments)
            implements Step {}

    /** Unless {@code grouped}, the condition is on rows and there are no keys. */
    record Assert(Expression selector, Expression condition, boolean grouped, List<Field> keys) implements Step {}

    record Delete(Expression selector) implements Step {}

    record Aggregate(Expression selector, Grouping grouping, boolean keepDetails) implements Step {}

    /** With no {@code columns}, all of the source's are aligned by name. */
    record Append(Source source, List<Assign> columns) implements Step {}

    /** {@code columns} are all that it writes; unless {@code listed}, the definition leaves them to the default. */
    record Output(
            Expression selector, List<String> columns, boolean listed, boolean includeDeleted, List<Ordering> order)
            implements Step {}
}
