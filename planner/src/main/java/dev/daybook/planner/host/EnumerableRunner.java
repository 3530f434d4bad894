package dev.daybook.planner.host;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.standard.StandardQuery;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.DaybookTypeSystem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableCalc;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableInterpretable;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.QueryProvider;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.Programs;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Runs a standard form on a stock Calcite connection. The rows between queries are held in memory, in a schema that the
 * connection has for the length of the run.
 */
public final class EnumerableRunner {
    private final CalciteConnection connection;
    private final SchemaPlus schema;

    /** The schema has the datasets' tables, and is the connection's root or lies under it. */
    public EnumerableRunner(CalciteConnection connection, SchemaPlus schema) {
        this.connection = connection;
        this.schema = schema;
    }

    /** What an output would write. The values are of the classes that {@link ColumnType.Kind} lists. */
    public record Result(Output output, List<Column> columns, List<List<@Nullable Object>> rows) {}

    /**
     * Hands over each output as soon as it is complete, and returns the warnings.
     *
     * @throws DaybookException for a fault in the data, after the outputs that come before the failing operation
     */
    public List<Fault> run(List<StandardQuery> queries, Consumer<Result> outputs) {
        SchemaPlus root = connection.getRootSchema();
        SchemaPlus work = root.add("daybook_" + UUID.randomUUID(), new AbstractSchema());
        List<Fault> warnings = new ArrayList<>();
        try {
            for (StandardQuery query : queries) {
                List<List<@Nullable Object>> rows = execute(query, work);
                if (query.purpose() instanceof StandardQuery.Write write) {
                    outputs.accept(new Result(write.output(), query.columns(), rows));
                } else if (query.purpose() instanceof StandardQuery.Check check) {
                    check.verdict().apply(rows).ifPresent(fault -> {
                        if (check.fatal()) {
                            throw fault.toException();
                        }
                        warnings.add(fault);
                    });
                } else {
                    work.add(query.name(), new KeptRows(query.columns(), rows));
                }
            }
            return warnings;
        } finally {
            CalciteSchema.from(root).removeSubSchema(work.getName());
        }
    }

    private List<List<@Nullable Object>> execute(StandardQuery query, SchemaPlus work) {
        // A cluster for each query keeps its planner small, and leaves the connection's type system alone.
        RelBuilder builder = RelBuilder.create(Frameworks.newConfigBuilder()
                .defaultSchema(connection.getRootSchema())
                .typeSystem(new DaybookTypeSystem())
                .build());
        RelNode node = new HostAlgebra(
                        builder.getCluster(),
                        name -> builder.scan(CalciteSchema.from(schema)
                                        .path(SchemaCatalog.spelling(schema, name)
                                                .orElse(name)))
                                .build(),
                        name -> builder.scan(work.getName(), name).build())
                .build(query);
        List<Column> columns = query.columns();
        try {
            return results(node)
                    .select(result -> {
                        // Calcite returns a row of one column as its value.
                        @Nullable Object[] values = columns.size() == 1 ? new Object[] {result} : (Object[]) result;
                        return IntStream.range(0, values.length)
                                .<@Nullable Object>mapToObj(i ->
                                        Carriers.box(values[i], columns.get(i).type()))
                                .toList();
                    })
                    .toList();
        } catch (RuntimeException e) {
            Throwables.getCausalChain(e).forEach(cause -> Throwables.throwIfInstanceOf(cause, DaybookException.class));
            throw e;
        }
    }

    /** Calcite's {@code RelRunner} would trim the node in a cluster of its own, and mix the two. */
    private Enumerable<?> results(RelNode node) {
        RelTraitSet wanted =
                node.getTraitSet().replace(EnumerableConvention.INSTANCE).simplify();
        RelNode best = Programs.standard().run(node.getCluster().getPlanner(), node, wanted, List.of(), List.of());
        // Only a calc is sure to return its rows as arrays.
        EnumerableRel arrays = EnumerableCalc.create(best, RexProgram.createIdentity(best.getRowType()));
        Map<String, Object> stashed = new HashMap<>();
        Bindable<?> code = EnumerableInterpretable.toBindable(stashed, null, arrays, EnumerableRel.Prefer.ARRAY);
        return code.bind(new Context(connection.createPrepareContext().getDataContext(), stashed));
    }

    /** The connection's context, and the objects that generated code asks for by name. */
    private record Context(DataContext base, Map<String, Object> stashed) implements DataContext {
        @Override
        public @Nullable SchemaPlus getRootSchema() {
            return base.getRootSchema();
        }

        @Override
        public JavaTypeFactory getTypeFactory() {
            return base.getTypeFactory();
        }

        @Override
        public QueryProvider getQueryProvider() {
            return base.getQueryProvider();
        }

        @Override
        public @Nullable Object get(String name) {
            return stashed.containsKey(name) ? stashed.get(name) : base.get(name);
        }
    }

    private static final class KeptRows extends AbstractTable implements ScannableTable {
        private final List<Column> columns;
        private final List<List<@Nullable Object>> rows;

        KeptRows(List<Column> columns, List<List<@Nullable Object>> rows) {
            this.columns = columns;
            this.rows = rows;
        }

        @Override
        public RelDataType getRowType(RelDataTypeFactory factory) {
            RelDataTypeFactory.Builder row = factory.builder();
            columns.forEach(column -> row.add("$f" + row.getFieldCount(), Carriers.type(factory, column.type())));
            return row.build();
        }

        @Override
        public Enumerable<@Nullable Object[]> scan(DataContext root) {
            return Linq4j.asEnumerable(Lists.transform(
                    rows, row -> row.stream().map(Carriers::carry).toArray()));
        }
    }
}
