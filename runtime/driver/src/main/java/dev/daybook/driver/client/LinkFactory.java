package dev.daybook.driver.client;

import dev.daybook.driver.column.ListedRows;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Properties;
import java.util.TimeZone;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.AvaticaPreparedStatement;
import org.apache.calcite.avatica.AvaticaResultSet;
import org.apache.calcite.avatica.AvaticaResultSetMetaData;
import org.apache.calcite.avatica.AvaticaSpecificDatabaseMetaData;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.DriverVersion;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.jspecify.annotations.Nullable;

/** Makes the objects that Avatica's base classes ask for, which are those of metadata. */
final class LinkFactory implements AvaticaFactory {
    @Override
    public int getJdbcMajorVersion() {
        return 4;
    }

    @Override
    public int getJdbcMinorVersion() {
        return 2;
    }

    @Override
    public AvaticaSpecificDatabaseMetaData newDatabaseMetaData(AvaticaConnection connection) {
        return new Capabilities(connection);
    }

    @Override
    public AvaticaStatement newStatement(
            AvaticaConnection connection, Meta.@Nullable StatementHandle handle, int type, int concurrency, int hold) {
        return new LinkStatement((LinkConnection) connection, handle);
    }

    @Override
    public AvaticaResultSet newResultSet(
            AvaticaStatement statement, QueryState state, Meta.Signature signature, TimeZone zone, Meta.Frame frame)
            throws SQLException {
        return new ChunkResultSet(statement, signature, new ListedRows(signature.columns, frame.rows));
    }

    @Override
    public ResultSetMetaData newResultSetMetaData(AvaticaStatement statement, Meta.Signature signature) {
        return new AvaticaResultSetMetaData(statement, null, signature);
    }

    @Override
    public AvaticaConnection newConnection(
            UnregisteredDriver driver, AvaticaFactory factory, String url, Properties info) {
        throw new UnsupportedOperationException("LinkConnection.open makes connections");
    }

    @Override
    public AvaticaPreparedStatement newPreparedStatement(
            AvaticaConnection connection,
            Meta.StatementHandle handle,
            Meta.Signature signature,
            int type,
            int concurrency,
            int hold) {
        throw new UnsupportedOperationException("LinkConnection makes prepared statements");
    }

    /** The driver as one connection's base class sees it: the source of its version and its {@link Meta}. */
    static final class Template extends UnregisteredDriver {
        private final Link link;

        Template(Link link) {
            this.link = link;
        }

        @Override
        protected AvaticaFactory createFactory() {
            return new LinkFactory();
        }

        @Override
        protected DriverVersion createDriverVersion() {
            return new DriverVersion(
                    BaseDriver.PRODUCT + " JDBC driver",
                    BaseDriver.VERSION,
                    BaseDriver.PRODUCT,
                    BaseDriver.VERSION,
                    false,
                    BaseDriver.MAJOR_VERSION,
                    BaseDriver.MINOR_VERSION,
                    BaseDriver.MAJOR_VERSION,
                    BaseDriver.MINOR_VERSION);
        }

        @Override
        protected String getConnectStringPrefix() {
            return "jdbc:daybook:";
        }

        @Override
        public Meta createMeta(AvaticaConnection connection) {
            return new LinkMeta(connection, link);
        }
    }
}
