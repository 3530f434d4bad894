package dev.daybook.planner.query;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.type.Column;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.util.Util;

/** Shows Calcite the tables that one query names, and of those only the names of their columns. */
final class QuerySchema {
    private static final String PIPELINE_USAGE =
            "write TABLE(pipeline('project', '2026-01')), with an operation's number as a third argument to stop there";
    private static final CalciteConnectionConfig ANY_CASE =
            CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false");

    private final SqlText text;
    private final String defaultSchema;
    private final OpenTables tables;
    private final CalciteSchema root = CalciteSchema.createRootSchema(false, false);
    private final Map<TableName, List<String>> columns = new LinkedHashMap<>();
    private final Map<String, String> knownNames = new LinkedHashMap<>();

    /** A table as Calcite sees it. */
    static final class Untyped extends AbstractTable {
        private final TableName name;
        private final List<String> columns;

        private Untyped(TableName name, List<String> columns) {
            this.name = name;
            this.columns = columns;
        }

        TableName name() {
            return name;
        }

        @Override
        public RelDataType getRowType(RelDataTypeFactory factory) {
            return factory.createStructType(Collections.nCopies(columns.size(), Deferred.untyped(factory)), columns);
        }
    }

    QuerySchema(SqlText text, String defaultSchema, OpenTables tables) {
        this.text = text;
        this.defaultSchema = defaultSchema;
        this.tables = tables;
    }

    void addTable(SqlIdentifier written) {
        List<String> parts = written.names;
        if (parts.size() > 2 || written.isStar()) {
            throw text.invalid(written, "names a table in more than two parts", "write schema.table");
        }
        add(
                parts.size() == 1 ? defaultSchema : parts.get(0),
                Util.last(parts),
                new TableName.Stored(parts.size() == 1 ? defaultSchema : parts.get(0), Util.last(parts)));
    }

    /** Returns the name that stands for a table function's rows. */
    SqlIdentifier addPipeline(SqlNode function) {
        if (!(function instanceof SqlCall call)
                || !Ascii.equalsIgnoreCase(call.getOperator().getName(), "pipeline")) {
            throw text.invalid(function, "uses a table function other than pipeline", PIPELINE_USAGE);
        }
        List<SqlNode> arguments = call.getOperandList();
        boolean hasPeriod = arguments.size() > 1 && !SqlUtil.isNull(arguments.get(1));
        if (arguments.isEmpty()
                || arguments.size() > 3
                || !(arguments.get(0) instanceof SqlCharStringLiteral project)
                || (hasPeriod && !(arguments.get(1) instanceof SqlCharStringLiteral))
                || (arguments.size() == 3
                        && !(arguments.get(2) instanceof SqlNumericLiteral number
                                && requireNonNull(number.toValue()).matches("\\d{1,9}")))) {
            throw text.invalid(
                    call,
                    "calls pipeline with other than a project, a period and a number, written out",
                    PIPELINE_USAGE);
        }
        TableName name = new TableName.Pipeline(
                project.getValueAs(String.class),
                hasPeriod ? ((SqlLiteral) arguments.get(1)).getValueAs(String.class) : null,
                arguments.size() == 3 ? ((SqlLiteral) arguments.get(2)).intValue(true) : null);
        String schema = "$" + call.getParserPosition().getLineNum();
        add(schema, "pipeline", name);
        return new SqlIdentifier(List.of(schema, "pipeline"), call.getParserPosition());
    }

    private void add(String schemaName, String tableName, TableName name) {
        List<String> names = columns.computeIfAbsent(name, tables::columnNames);
        CalciteSchema schema = root.getSubSchema(schemaName, false);
        if (schema == null) {
            schema = root.add(schemaName, new AbstractSchema());
        }
        if (schema.getTable(tableName, false) == null) {
            schema.add(tableName, new Untyped(name, names));
            names.forEach(this::noteAlias);
        }
    }

    void noteAlias(String name) {
        knownNames.putIfAbsent(Column.key(name), name);
    }

    /** Whether a table or an alias seen so far has this name. */
    boolean isColumn(String name) {
        return knownNames.containsKey(Column.key(name));
    }

    Collection<String> knownNames() {
        return knownNames.values();
    }

    Map<TableName, List<String>> columns() {
        return columns;
    }

    CalciteCatalogReader reader(RelDataTypeFactory factory) {
        return new CalciteCatalogReader(root, List.of(defaultSchema), factory, ANY_CASE);
    }
}
