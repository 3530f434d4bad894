package dev.daybook.planner.query;

import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.type.CalciteTypes;
import java.util.List;
import java.util.Map;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlNode;

/**
 * A query whose names have become positions, and whose values have no types yet. It holds for as long as its tables have
 * columns of the same names.
 *
 * @param columnNames of the result, where two may be the same
 */
record Resolved(RelNode rows, List<String> columnNames, Map<TableName, List<String>> tables) {
    static Resolved of(SqlNode parsed, SqlText text, String defaultSchema, OpenTables tables) {
        DeferredOperators operators = new DeferredOperators();
        QuerySchema schema = new QuerySchema(text, defaultSchema, tables);
        SqlNode deferred = new QueryDeferral(text, operators, schema).query(parsed);
        RelDataTypeFactory factory = CalciteTypes.newFactory();
        CalciteCatalogReader reader = schema.reader(factory);
        NameValidator validator = new NameValidator(text, reader, factory, operators);
        try {
            SqlNode valid = validator.validate(deferred);
            return new Resolved(
                    new UntypedConverter(text, validator, reader, operators).convert(valid),
                    validator.getValidatedNodeType(valid).getFieldNames(),
                    schema.columns());
        } catch (CalciteContextException e) {
            throw NameFaults.of(e, text, schema.knownNames());
        }
    }

    boolean suits(OpenTables current) {
        return tables.entrySet().stream()
                .allMatch(table -> current.columnNames(table.getKey()).equals(table.getValue()));
    }
}
