package dev.daybook.tests.embedding;

import com.google.common.collect.Lists;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.host.Carriers;
import dev.daybook.planner.host.EnumerableRunner;
import dev.daybook.planner.host.HostedRun;
import dev.daybook.planner.host.SchemaCatalog;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.standard.StandardQuery;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.Column;
import dev.daybook.rules.Optimizer;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.DataContext;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractTable;

/** A program with a stock Calcite connection and tables in memory. */
public final class Host implements AutoCloseable {
    private final CalciteConnection connection;

    public Host() throws SQLException {
        connection = DriverManager.getConnection("jdbc:calcite:").unwrap(CalciteConnection.class);
    }

    public SchemaPlus schema() {
        return connection.getRootSchema();
    }

    /** Takes boxed values. */
    public void add(String name, List<Column> columns, List<List<Object>> rows) {
        class Rows extends AbstractTable implements ScannableTable {
            @Override
            public RelDataType getRowType(RelDataTypeFactory factory) {
                return CalciteTypes.rowType(factory, columns);
            }

            @Override
            public Enumerable<Object[]> scan(DataContext root) {
                return Linq4j.asEnumerable(Lists.transform(
                        rows, row -> row.stream().map(Host::internal).toArray()));
            }
        }
        schema().add(name, new Rows());
    }

    private static Object internal(Object value) {
        return value instanceof LocalDateTime moment
                ? (Object) moment.toInstant(ZoneOffset.UTC).toEpochMilli()
                : Carriers.carry(value);
    }

    public List<StandardQuery> plan(Workspace workspace, String project, String period, boolean allowEmpty) {
        Algebra algebra = new Algebra();
        HostedRun run = new HostedRun(algebra, workspace, project, period, new SchemaCatalog(workspace, schema()));
        return run.standardForm(new Optimizer(algebra).optimizeForExport(run.plan()), allowEmpty);
    }

    public List<Fault> run(List<StandardQuery> queries, Consumer<EnumerableRunner.Result> outputs) throws SQLException {
        return new EnumerableRunner(connection, schema()).run(queries, outputs);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
