package dev.daybook.planner.host;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.DeclaredColumn;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.lowering.PeriodConditions;
import dev.daybook.planner.lowering.SourceCatalog;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.period.PeriodScheme;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.standard.CheckedTable;
import dev.daybook.planner.standard.StandardForm;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.SystemColumn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.sql.type.SqlTypeName;

/** Finds each dataset as the table of its {@linkplain StandardForm#tableName name} in a Calcite schema. */
public final class SchemaCatalog implements SourceCatalog {
    private final Workspace workspace;
    private final SchemaPlus schema;
    private final RelDataTypeFactory types = CalciteTypes.newFactory();

    public SchemaCatalog(Workspace workspace, SchemaPlus schema) {
        this.workspace = workspace;
        this.schema = schema;
    }

    private record HostTable(
            @Override Dataset dataset,
            @Override PeriodScheme scheme,
            @Override List<Column> columns) implements CheckedTable {
        @Override
        public String name() {
            return dataset.id().value();
        }

        @Override
        public boolean canFilterBy(RexNode condition) {
            return !Failures.canFail(condition);
        }
    }

    /** The name as the schema spells it. */
    static Optional<String> spelling(SchemaPlus schema, String name) {
        return schema.tables().get(name) != null
                ? Optional.of(name)
                : Optional.ofNullable(schema.tables().getIgnoreCase(name)).map(found -> found.name());
    }

    /** A host's decimal may have no stated scale, or more digits than Daybook has. */
    static ColumnType typeOf(RelDataType type) {
        boolean unbounded = type.getSqlTypeName() == SqlTypeName.DECIMAL
                && (RelDataTypeFactoryImpl.isJavaType(type)
                        || type.getScale() < 0
                        || type.getScale() > type.getPrecision()
                        || type.getPrecision() > ColumnType.MAX_PRECISION);
        return unbounded ? ColumnType.of(ColumnType.Kind.DECIMAL) : CalciteTypes.of(type);
    }

    @Override
    public SourceTable open(Dataset dataset, List<Period> periods) {
        String name = StandardForm.tableName(workspace, dataset);
        Table table = spelling(schema, name)
                .map(spelt -> schema.tables().get(spelt))
                .orElseThrow(() -> fault(
                                dataset, ErrorCode.SOURCE_NOT_FOUND, "has no table \"" + name + "\" in the schema")
                        .withHint(Suggestions.hint(name, schema.tables().getNames(LikePattern.any())))
                        .toException());
        List<Column> stored = new ArrayList<>();
        for (RelDataTypeField field : table.getRowType(types).getFieldList()) {
            if (Column.indexOf(stored, field.getName()) >= 0) {
                throw fault(
                                dataset,
                                ErrorCode.INVALID_DEFINITION,
                                "has two columns named \"" + field.getName() + "\" but for their case")
                        .toException();
            }
            stored.add(new Column(field.getName(), typeOf(field.getType())));
        }
        PeriodScheme scheme = workspace.periodScheme(dataset, periods.isEmpty() ? null : periods.get(0));
        return new HostTable(dataset, scheme, columns(dataset, stored));
    }

    private static List<Column> columns(Dataset dataset, List<Column> stored) {
        Faults faults = new Faults();
        Map<String, Column> columns = new LinkedHashMap<>();
        BiConsumer<Column, Boolean> want = (column, required) -> {
            if (columns.putIfAbsent(Column.key(column.name()), column) == null) {
                mismatch(dataset, column, required, stored).ifPresent(faults::add);
            }
        };
        for (DeclaredColumn column : dataset.columns()) {
            want.accept(new Column(column.name().value(), column.type()), !column.optional());
        }
        List<String> periodColumns = PeriodConditions.columnsOf(dataset);
        ColumnType usual = dataset.temporalMode() == TemporalMode.PERIOD ? ColumnType.STRING : ColumnType.DATE;
        for (Column column : stored) {
            if (periodColumns.stream().anyMatch(column.name()::equalsIgnoreCase)) {
                boolean dated = Conversions.keepsOrder(column.type(), ColumnType.DATE);
                want.accept(dated ? column : new Column(column.name(), usual), true);
            } else if (dataset.columns().isEmpty()
                    || SystemColumn.named(column.name()).isPresent()) {
                want.accept(
                        SystemColumn.named(column.name())
                                .map(SystemColumn::column)
                                .orElse(column),
                        true);
            }
        }
        periodColumns.forEach(name -> want.accept(new Column(name, usual), true));
        faults.throwIfAny();
        return Stream.concat(columns.values().stream(), Stream.of(SourceTable.POSITION))
                .toList();
    }

    private static Optional<Fault> mismatch(Dataset dataset, Column wanted, boolean required, List<Column> stored) {
        int index = Column.indexOf(stored, wanted.name());
        if (index < 0) {
            return Optional.of(fault(
                                    dataset,
                                    ErrorCode.COLUMN_NOT_FOUND,
                                    "has no column \"" + wanted.name() + "\" in its table")
                            .withHint(Suggestions.hint(wanted.name(), Column.names(stored))))
                    .filter(missing -> required);
        }
        ColumnType found = stored.get(index).type();
        return Conversions.canConvert(found, wanted.type())
                ? Optional.empty()
                : Optional.of(fault(
                        dataset,
                        ErrorCode.TYPE_MISMATCH,
                        "needs \"" + wanted.name() + "\" as " + wanted.type() + ", but its table has it as " + found));
    }

    private static Fault fault(Dataset dataset, ErrorCode code, String predicate) {
        return Fault.at(dataset.id().location(), code, "dataset \"" + dataset.id() + "\" " + predicate);
    }
}
