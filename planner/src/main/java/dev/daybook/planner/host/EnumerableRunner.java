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
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.calcite.DataContext;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelRunner;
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
     * @throws SQLException if Calcite or a table fails
     */
    public List<Fault> run(List<StandardQuery> queries, Consumer<Result> outputs) throws SQLException {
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

    private List<List<@Nullable Object>> execute(StandardQuery query, SchemaPlus work) throws SQLException {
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
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (PreparedStatement statement = connection.unwrap(RelRunner.class).prepareStatement(node);
                ResultSet results = statement.executeQuery()) {
            while (results.next()) {
                List<@Nullable Object> row = new ArrayList<>(columns.size());
                for (Column column : columns) {
                    row.add(value(results, row.size() + 1, column.type()));
                }
                rows.add(Collections.unmodifiableList(row));
            }
        } catch (SQLException | RuntimeException | ExceptionInInitializerError e) {
            for (Throwable cause : Throwables.getCausalChain(e)) {
                Throwables.throwIfInstanceOf(cause, DaybookException.class);
            }
            throw e;
        }
        return rows;
    }

    private static @Nullable Object value(ResultSet results, int column, ColumnType type) throws SQLException {
        // As a number, a date passes through no time zone and no other calendar.
        Object value = type.equals(ColumnType.DATE) ? (Object) results.getLong(column) : results.getObject(column);
        if (results.wasNull()) {
            return null;
        }
        return value instanceof byte[] bytes ? new ByteString(bytes) : Carriers.box(value, type);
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
