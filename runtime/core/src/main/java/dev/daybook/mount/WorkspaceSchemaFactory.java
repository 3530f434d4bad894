package dev.daybook.mount;

import dev.daybook.Daybook;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.sql.Access;
import dev.daybook.sql.SqlService;
import dev.daybook.sql.TableInfo;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.model.ModelHandler;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;

/**
 * A workspace's tables as a schema of a {@code jdbc:calcite:} model. The operand has a {@code workspace} folder, and may
 * have {@code schema: sources} and {@code truncate_to_milliseconds: true}.
 */
public final class WorkspaceSchemaFactory implements SchemaFactory {
    static final String TRUNCATE = "truncate_to_milliseconds";
    private static final List<String> KEYS = List.of("workspace", "schema", TRUNCATE);
    private static final List<String> SCHEMAS = List.of(SqlService.DEFAULT_SCHEMA, "sources");

    @Override
    public Schema create(SchemaPlus parent, String name, Map<String, Object> operand) {
        for (String key : operand.keySet()) {
            if (!KEYS.contains(key)
                    && Stream.of(ModelHandler.ExtraOperand.values()).noneMatch(extra -> extra.camelName.equals(key))) {
                throw refusal(name, "has the unknown key \"" + key + "\"", Suggestions.hint(key, KEYS));
            }
        }
        if (!(operand.get("workspace") instanceof String folder)) {
            throw refusal(name, "lacks the key \"workspace\"", "It is the workspace's folder.");
        }
        String schema = String.valueOf(operand.getOrDefault("schema", SqlService.DEFAULT_SCHEMA));
        if (!SCHEMAS.contains(schema)) {
            throw refusal(name, "names the unknown schema \"" + schema + "\"", Suggestions.hint(schema, SCHEMAS));
        }
        boolean truncate = Boolean.parseBoolean(String.valueOf(operand.get(TRUNCATE)));
        Path root = operand.get(ModelHandler.ExtraOperand.BASE_DIRECTORY.camelName) instanceof File base
                ? base.toPath().resolve(folder)
                : Path.of(folder);
        // Calcite never closes a schema. A Daybook holds nothing between queries.
        SqlService sql = Daybook.open(root).sql();
        return new AbstractSchema() {
            @Override
            protected Map<String, Table> getTableMap() {
                return sql.tables(Access.ADMIN).stream()
                        .filter(table -> table.schema().equals(schema))
                        .collect(Collectors.toMap(TableInfo::name, table -> new MountedTable(sql, table, truncate)));
            }
        };
    }

    private static DaybookException refusal(String name, String problem, String hint) {
        return Fault.of(ErrorCode.INVALID_CALL, "the operand of schema \"" + name + "\" " + problem)
                .withHint(hint)
                .toException();
    }
}
