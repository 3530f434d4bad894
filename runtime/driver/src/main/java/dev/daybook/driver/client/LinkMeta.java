package dev.daybook.driver.client;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.remote.Service;
import org.apache.calcite.avatica.remote.TypedValue;

/**
 * Asks the workspace for metadata. Keys, indexes, procedures and the like, of which a workspace has none, get the base
 * class's empty results.
 */
final class LinkMeta extends ReadOnlyMeta {
    private final Link link;
    private final AtomicInteger statements = new AtomicInteger();

    LinkMeta(AvaticaConnection connection, Link link) {
        super(connection);
        this.link = link;
    }

    private <T> T call(BiFunction<Service, String, T> request) {
        try {
            return link.call(request);
        } catch (SQLException e) {
            throw new UncheckedSqlException(e);
        }
    }

    private MetaResultSet list(BiFunction<Service, String, Service.ResultSetResponse> request) {
        Service.ResultSetResponse response = call(request);
        return createResultSet(Map.of(), response.signature.columns, CursorFactory.LIST, response.firstFrame);
    }

    @Override
    public Map<DatabaseProperty, Object> getDatabaseProperties(ConnectionHandle handle) {
        return call((service, id) -> service.apply(new Service.DatabasePropertyRequest(id))).map;
    }

    @Override
    public MetaResultSet getCatalogs(ConnectionHandle handle) {
        return list((service, id) -> service.apply(new Service.CatalogsRequest(id)));
    }

    @Override
    public MetaResultSet getSchemas(ConnectionHandle handle, String catalog, Pat schema) {
        return list((service, id) -> service.apply(new Service.SchemasRequest(id, catalog, schema.s)));
    }

    @Override
    public MetaResultSet getTables(ConnectionHandle handle, String catalog, Pat schema, Pat table, List<String> types) {
        return list((service, id) -> service.apply(new Service.TablesRequest(id, catalog, schema.s, table.s, types)));
    }

    @Override
    public MetaResultSet getColumns(ConnectionHandle handle, String catalog, Pat schema, Pat table, Pat column) {
        return list(
                (service, id) -> service.apply(new Service.ColumnsRequest(id, catalog, schema.s, table.s, column.s)));
    }

    @Override
    public MetaResultSet getTableTypes(ConnectionHandle handle) {
        return list((service, id) -> service.apply(new Service.TableTypesRequest(id)));
    }

    @Override
    public MetaResultSet getTypeInfo(ConnectionHandle handle) {
        return list((service, id) -> service.apply(new Service.TypeInfoRequest(id)));
    }

    @Override
    public StatementHandle createStatement(ConnectionHandle handle) {
        return new StatementHandle(handle.id, statements.incrementAndGet(), null);
    }

    @Override
    public void closeStatement(StatementHandle handle) {}

    @Override
    public StatementHandle prepare(ConnectionHandle handle, String sql, long maxRows) {
        throw notByRows();
    }

    @Override
    public ExecuteResult prepareAndExecute(
            StatementHandle handle, String sql, long maxRows, int firstFrame, PrepareCallback callback) {
        throw notByRows();
    }

    @Override
    public ExecuteResult execute(StatementHandle handle, List<TypedValue> parameters, int firstFrame) {
        throw notByRows();
    }

    @Override
    public Frame fetch(StatementHandle handle, long offset, int rows) {
        throw notByRows();
    }

    private static UnsupportedOperationException notByRows() {
        return new UnsupportedOperationException("statements take their rows from the link, as columns");
    }
}
