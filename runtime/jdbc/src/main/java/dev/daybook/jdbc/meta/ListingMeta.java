package dev.daybook.jdbc.meta;

import com.google.common.base.Strings;
import dev.daybook.driver.client.BaseDriver;
import dev.daybook.driver.client.ReadOnlyMeta;
import dev.daybook.driver.column.ValueKind;
import dev.daybook.planner.function.LikePattern;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.sql.TableInfo;
import java.security.Signature;
import java.sql.DatabaseMetaData;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** The half of {@link Meta} that lists what a caller may see. A workspace has schemas, but no catalogs. */
abstract class ListingMeta extends ReadOnlyMeta {
    private static final String TABLE = "TABLE";
    private static final int DECIMAL_RADIX = 10;
    private static final Pattern ESCAPE = Pattern.compile("\\\\([%_\\\\])?");
    private static final Map<DatabaseProperty, Object> PROPERTIES = Map.of(
            DatabaseProperty.GET_DATABASE_PRODUCT_NAME,
            BaseDriver.PRODUCT,
            DatabaseProperty.GET_DATABASE_PRODUCT_VERSION,
            BaseDriver.VERSION,
            DatabaseProperty.GET_S_Q_L_KEYWORDS,
            "EXPLAIN,ILIKE,LIMIT,OFFSET,QUALIFY",
            DatabaseProperty.GET_NUMERIC_FUNCTIONS,
            "ABS,CEILING,EXP,FLOOR,LOG10,MOD,POWER,ROUND,SIGN,SQRT,TRUNCATE",
            DatabaseProperty.GET_STRING_FUNCTIONS,
            "CONCAT,LCASE,LEFT,LENGTH,LOCATE,LTRIM,REPLACE,RIGHT,RTRIM,SUBSTRING,UCASE",
            DatabaseProperty.GET_SYSTEM_FUNCTIONS,
            "IFNULL",
            DatabaseProperty.GET_TIME_DATE_FUNCTIONS,
            "CURDATE,DAYOFMONTH,DAYOFWEEK,DAYOFYEAR,HOUR,MINUTE,MONTH,NOW,QUARTER,SECOND,TIMESTAMPADD,TIMESTAMPDIFF,"
                    + "WEEK,YEAR");

    final Sessions sessions;
    final Caller caller;

    ListingMeta(Sessions sessions, Caller caller) {
        super(null);
        this.sessions = sessions;
        this.caller = caller;
    }

    @Override
    public Map<DatabaseProperty, Object> getDatabaseProperties(ConnectionHandle handle) {
        return PROPERTIES;
    }

    @Override
    public MetaResultSet getCatalogs(ConnectionHandle handle) {
        return list(handle, MetaCatalog.class, Stream::empty);
    }

    @Override
    public MetaResultSet getTableTypes(ConnectionHandle handle) {
        return list(handle, MetaTableType.class, () -> Stream.of(Map.of("TABLE_TYPE", TABLE)));
    }

    @Override
    public MetaResultSet getSchemas(ConnectionHandle handle, @Nullable String catalog, Pat schema) {
        return list(
                handle,
                MetaSchema.class,
                () -> sessions.service().schemas(caller.access()).stream()
                        .filter(matching(schema).and(name -> Strings.isNullOrEmpty(catalog)))
                        .sorted()
                        .map(name -> Map.of("TABLE_SCHEM", name)));
    }

    @Override
    public MetaResultSet getTables(
            ConnectionHandle handle, @Nullable String catalog, Pat schema, Pat table, @Nullable List<String> types) {
        boolean wanted = types == null || types.isEmpty() || types.stream().anyMatch(TABLE::equalsIgnoreCase);
        return list(
                handle,
                MetaTable.class,
                () -> tables(catalog, schema, table).filter(found -> wanted).map(found -> {
                    Map<String, Object> row = row(found, found.description());
                    row.put("TABLE_TYPE", TABLE);
                    return row;
                }));
    }

    @Override
    public MetaResultSet getColumns(
            ConnectionHandle handle, @Nullable String catalog, Pat schema, Pat table, Pat column) {
        Predicate<String> wanted = matching(column);
        return list(
                handle,
                MetaColumn.class,
                () -> tables(catalog, schema, table)
                        .flatMap(found -> IntStream.range(0, found.columns().size())
                                .filter(i -> wanted.test(
                                        found.columns().get(i).column().name()))
                                .mapToObj(i -> columnRow(found, i))));
    }

    @Override
    public MetaResultSet getTypeInfo(ConnectionHandle handle) {
        return list(
                handle,
                MetaTypeInfo.class,
                () -> Arrays.stream(ColumnType.Kind.values())
                        .filter(kind -> kind != ColumnType.Kind.NESTED)
                        .map(kind -> JdbcType.of(ColumnType.of(kind)))
                        .sorted(Comparator.comparingInt(type -> type.kind().jdbcType()))
                        .map(ListingMeta::typeRow));
    }

    private Stream<TableInfo> tables(@Nullable String catalog, Pat schema, Pat table) {
        Predicate<String> schemas = matching(schema);
        Predicate<String> names = matching(table);
        return sessions
                .service()
                .tables(
                        caller.access(),
                        (inSchema, name) ->
                                Strings.isNullOrEmpty(catalog) && schemas.test(inSchema) && names.test(name))
                .stream();
    }

    /** Tools pass names as patterns without escaping them, so a backslash that escapes nothing stands for itself. */
    private static Predicate<String> matching(Pat pattern) {
        if (pattern.s == null) {
            return name -> true;
        }
        String escaped = ESCAPE.matcher(pattern.s).replaceAll(escape -> escape.group(1) == null ? "$0$0" : "$0");
        return LikePattern.compile(escaped, "\\", true)::matches;
    }

    private static Map<String, Object> row(TableInfo table, String description) {
        Map<String, Object> row = new HashMap<>(Map.of("TABLE_SCHEM", table.schema(), "TABLE_NAME", table.name()));
        if (!description.isEmpty()) {
            row.put("REMARKS", description);
        }
        return row;
    }

    private static Map<String, Object> columnRow(TableInfo table, int position) {
        TableInfo.ColumnInfo info = table.columns().get(position);
        JdbcType type = JdbcType.of(info.column().type());
        Map<String, Object> row = row(table, info.description());
        putType(row, type);
        row.put("COLUMN_NAME", info.column().name());
        row.put("COLUMN_SIZE", type.precision());
        row.put("DECIMAL_DIGITS", type.scale());
        row.put("NULLABLE", info.nullable() ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls);
        row.put("IS_NULLABLE", info.nullable() ? "YES" : "NO");
        row.put("ORDINAL_POSITION", position + 1);
        row.put("IS_AUTOINCREMENT", "NO");
        row.put("IS_GENERATEDCOLUMN", "NO");
        if (type.kind() == ValueKind.VARCHAR) {
            row.put("CHAR_OCTET_LENGTH", type.precision());
        }
        return row;
    }

    private static Map<String, Object> typeRow(JdbcType type) {
        ValueKind kind = type.kind();
        boolean isText = kind == ValueKind.VARCHAR;
        Map<String, Object> row = new HashMap<>();
        putType(row, type);
        row.put("PRECISION", type.precision());
        row.put("NULLABLE", (short) DatabaseMetaData.typeNullable);
        row.put("CASE_SENSITIVE", isText);
        row.put("SEARCHABLE", (short) (isText ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic));
        row.put("UNSIGNED_ATTRIBUTE", false);
        row.put("FIXED_PREC_SCALE", false);
        row.put("AUTO_INCREMENT", false);
        row.put("MINIMUM_SCALE", (short) 0);
        row.put("MAXIMUM_SCALE", (short) (kind == ValueKind.DECIMAL ? ColumnType.MAX_PRECISION : type.scale()));
        if (kind == ValueKind.DECIMAL) {
            row.put("CREATE_PARAMS", "precision,scale");
        } else if (!kind.isNumeric() && kind != ValueKind.BOOLEAN) {
            row.put("LITERAL_PREFIX", isText ? "'" : kind == ValueKind.VARBINARY ? "X'" : kind + " '");
            row.put("LITERAL_SUFFIX", "'");
        }
        return row;
    }

    private static void putType(Map<String, Object> row, JdbcType type) {
        row.put("DATA_TYPE", type.kind().jdbcType());
        row.put("TYPE_NAME", type.kind().name());
        if (type.kind().isNumeric()) {
            row.put("NUM_PREC_RADIX", DECIMAL_RADIX);
        }
    }

    /** A whole result with the columns of one of Avatica's classes. Those that a row leaves out are NULL. */
    private MetaResultSet list(ConnectionHandle handle, Class<?> shape, Supplier<Stream<Map<String, Object>>> rows) {
        int statement = sessions.get(caller, handle.id).newStatementId();
        Signature signature =
                Signature.create(fieldMetaData(shape).columns, "", List.of(), CursorFactory.LIST, StatementType.SELECT);
        List<Object> lists = rows.get()
                .<Object>map(row -> signature.columns.stream()
                        .map(column -> row.get(column.label))
                        .toList())
                .toList();
        return MetaResultSet.create(handle.id, statement, true, signature, new Frame(0, true, lists));
    }
}
