package dev.daybook.planner.query;

import dev.daybook.planner.dialect.Calls;
import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * A parsed query, which any number of threads may plan. Planning recurses for each level of nesting, so it needs a deep stack.
 * Faults are thrown as {@link DaybookException}.
 */
public final class Query {
    private final SqlText text;
    private final SqlNode parsed;
    private final String defaultSchema;
    private final boolean explains;
    private volatile @Nullable Resolved lastResolved;

    /**
     * A query's logical plan, whose last tree has the result.
     *
     * @param columns of the result, under the names that the user sees
     */
    public record Planned(Plan plan, List<Column> columns, List<ColumnType> parameters) {}

    /** Unqualified tables are in {@code defaultSchema}. */
    public Query(String sql, String defaultSchema) {
        this.text = SqlText.ofQuery(new Site(0, "the query", new Text("sql", sql, Location.NOWHERE)));
        this.defaultSchema = defaultSchema;
        SqlNode statement = text.parseStatement();
        this.explains = statement instanceof SqlExplain;
        this.parsed = statement instanceof SqlExplain explain ? explain.getExplicandum() : statement;
        if (!parsed.isA(SqlKind.QUERY)) {
            throw text.readOnly();
        }
    }

    /** Whether it began with {@code EXPLAIN PLAN FOR}. */
    public boolean explains() {
        return explains;
    }

    /**
     * Reads no rows.
     *
     * @param values those of the parameters; null to learn only the types, when the plan cannot be run
     */
    public Planned plan(
            QueryCatalog catalog, Algebra algebra, @Nullable List<@Nullable Object> values, LocalDateTime now) {
        OpenTables tables = new OpenTables(catalog, algebra);
        Resolved resolved = lastResolved;
        if (resolved == null || !resolved.suits(tables)) {
            resolved = Resolved.of(parsed, text, defaultSchema, tables);
            lastResolved = resolved;
        }
        Parameters parameters = new Parameters(algebra.expressions(), text.parameterCount(), values);
        Binding binding = new Binding(
                algebra,
                new Calls(algebra.expressions(), now),
                text,
                tables,
                parameters,
                List.of(),
                new AtomicInteger(),
                new HashMap<>());
        Bound result = new Binder(binding).bind(resolved.rows());
        result.values().forEach(value -> binding.usable(value, result.node()));
        List<String> names = resolved.columnNames();
        RelNode root = Bound.project(algebra, result.node(), result.values(), names);
        List<Column> stored = Algebra.columns(root);
        return new Planned(
                tables.plan(root),
                IntStream.range(0, names.size())
                        .mapToObj(i -> new Column(names.get(i), stored.get(i).type()))
                        .toList(),
                parameters.types());
    }
}
