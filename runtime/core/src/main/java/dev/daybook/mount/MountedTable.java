package dev.daybook.mount;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.SystemColumn;
import dev.daybook.sql.Access;
import dev.daybook.sql.QueryResult;
import dev.daybook.sql.SqlService;
import dev.daybook.sql.TableInfo;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.ProjectableFilterableTable;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** Answers each scan with a query of Daybook's own, which has the scan's columns and those filters that it can take. */
final class MountedTable extends AbstractTable implements ProjectableFilterableTable, TranslatableTable {
    private final SqlService sql;
    private final TableInfo table;
    private final List<MountedColumn> columns;

    MountedTable(SqlService sql, TableInfo table, boolean truncate) {
        this.sql = sql;
        this.table = table;
        this.columns = table.columns().stream()
                .map(TableInfo.ColumnInfo::column)
                .filter(column -> !column.type().equals(ColumnType.NESTED))
                .map(column -> new MountedColumn(
                        table.name(), column, truncate || column.equals(SystemColumn.UPDATED_AT.column())))
                .toList();
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory factory) {
        RelDataTypeFactory.Builder row = factory.builder();
        columns.forEach(each ->
                row.add(each.column().name(), CalciteTypes.toCalcite(factory, each.shown(factory.getTypeSystem()))));
        return row.build();
    }

    @Override
    public Enumerable<@Nullable Object[]> scan(DataContext context, List<RexNode> filters, int @Nullable [] projects) {
        List<MountedColumn> wanted = projects == null
                ? columns
                : Arrays.stream(projects).mapToObj(columns::get).toList();
        PushedFilters pushed = new PushedFilters(new RexBuilder(context.getTypeFactory()), columns);
        filters.removeIf(pushed::take);
        String query = "SELECT "
                + (wanted.isEmpty()
                        ? "1"
                        : wanted.stream()
                                .map(each -> PushedFilters.quoted(each.column().name()))
                                .collect(joining(", ")))
                + " FROM " + PushedFilters.quoted(table.name()) + " WHERE " + pushed.condition();
        RelDataTypeSystem types = context.getTypeFactory().getTypeSystem();
        return new AbstractEnumerable<>() {
            @Override
            public Enumerator<@Nullable Object[]> enumerator() {
                return new Cursor(
                        sql.prepare(query, table.schema(), Access.ADMIN).execute(pushed.values()), wanted, types);
            }
        };
    }

    @Override
    public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable relOptTable) {
        context.getCluster().getPlanner().addRule(CountScanRule.INSTANCE);
        return LogicalTableScan.create(context.getCluster(), relOptTable, context.getTableHints());
    }

    /** The position of a column that needs no narrowing, if there is one. */
    int plainColumn() {
        return Math.max(
                0,
                Iterables.indexOf(
                        columns, each -> !each.isClock() && each.column().type().precision() == 0));
    }

    private static final class Cursor implements Enumerator<@Nullable Object[]> {
        private final QueryResult result;
        private final List<MountedColumn> columns;
        private final RelDataTypeSystem types;
        private @Nullable Batch batch = new Batch(0, List.of());
        private int row = -1;

        Cursor(QueryResult result, List<MountedColumn> columns, RelDataTypeSystem types) {
            this.result = result;
            this.columns = columns;
            this.types = types;
        }

        @Override
        public boolean moveNext() {
            row++;
            while (batch != null && row >= batch.size()) {
                batch = result.next();
                row = 0;
            }
            if (batch == null) {
                close();
            }
            return batch != null;
        }

        @Override
        public @Nullable Object[] current() {
            @Nullable Object[] values = new Object[columns.size()];
            try {
                for (int index = 0; index < values.length; index++) {
                    ColumnType type = result.columns().get(index).type();
                    Object value = Boxing.get(requireNonNull(batch).column(index), type, row);
                    values[index] = value == null ? null : columns.get(index).forCalcite(value, type, types);
                }
            } catch (DaybookException e) {
                close();
                throw e;
            }
            return values;
        }

        @Override
        public void reset() {
            throw new UnsupportedOperationException("a scan is read once");
        }

        @Override
        public void close() {
            result.close();
        }
    }
}
