package dev.daybook.adapters.database;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.daybook.adapters.io.RemoteTable;
import dev.daybook.planner.definition.Datasource;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.Column;
import java.io.IOException;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The way to one table's database. Each piece of work has a connection of its own. */
final class Database {
    private static final Set<String> USUAL_SCHEMAS = Set.of("public", "main", "dbo");

    private final RemoteTable table;
    private final Datasource datasource;
    private final TableName name;
    private final Vendor vendor;
    private final String url;

    Database(RemoteTable table) {
        this.table = table;
        this.datasource = table.datasource();
        this.name = TableName.parse(table.table());
        this.vendor = Vendor.of(datasource.url());
        this.url = vendor.url(datasource, table.workspace());
    }

    Vendor vendor() {
        return vendor;
    }

    TableName tableName() {
        return name;
    }

    /** The table as messages call it. */
    String shownName() {
        return table.name();
    }

    boolean hasTheSameTableAs(Database other) {
        if (spelling().equals(other.spelling())) {
            return true;
        }
        Optional<String> own = name.bare().equalsIgnoreCase(other.name.bare()) ? fingerprint() : Optional.empty();
        return own.isPresent() && own.equals(other.fingerprint());
    }

    private Optional<String> fingerprint() {
        try (Connection connection = connect(false)) {
            Optional<TableLayout> layout = vendor.lookUp(connection, name);
            return layout.isEmpty() ? Optional.empty() : vendor.fingerprint(connection, layout.get());
        } catch (SQLException | IOException | DaybookException e) {
            // Reading or writing the table fails in the same way, and is what reports it.
            return Optional.empty();
        }
    }

    private List<String> spelling() {
        List<String> parts =
                name.parts().stream().map(part -> Column.key(part.text())).toList();
        boolean usual = parts.size() == 2 && USUAL_SCHEMAS.contains(parts.get(0));
        // Parameters choose the database or the schema only for some drivers, and then with these words.
        String address =
                Pattern.compile("(?i)database|schema").matcher(url).find() ? url : url.replaceFirst("[?;].*", "");
        return Stream.concat(Stream.of(address), parts.stream().skip(usual ? 1 : 0))
                .toList();
    }

    /** Empty if there is no such table. */
    Optional<TableLayout> lookUp() throws IOException {
        if (vendor.isAbsent(url)) {
            return Optional.empty();
        }
        try (Connection connection = connect(false)) {
            return vendor.lookUp(connection, name);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** A connection in a transaction. */
    Connection connect(boolean toWrite) throws SQLException, IOException {
        Properties properties = new Properties();
        if (datasource.user() != null) {
            properties.setProperty("user", datasource.user());
        }
        password().ifPresent(password -> properties.setProperty("password", password));
        vendor.beforeConnecting(url, properties, toWrite);
        Connection connection;
        try {
            connection = requireNonNull(driver().connect(url, properties));
        } catch (IllegalArgumentException e) {
            throw new SQLException(e.getMessage(), e);
        }
        try {
            connection.setAutoCommit(false);
            vendor.afterConnecting(connection, toWrite);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private Driver driver() {
        try {
            return DriverManager.getDriver(url);
        } catch (SQLException e) {
            throw invalid(
                    datasource,
                    "has a URL that no driver accepts",
                    "Check its form. For a database other than PostgreSQL or SQLite, name its driver's jar in DAYBOOK_CLASSPATH.");
        }
    }

    private Optional<String> password() {
        String variable = datasource.passwordVariable();
        if (variable == null) {
            return Optional.empty();
        }
        // What does not look like a variable's name may be the password itself.
        String shown = variable.matches("[A-Z_]+[A-Z0-9_]*") ? " " + variable : "";
        return Optional.of(Optional.ofNullable(System.getenv(variable))
                .orElseThrow(() -> invalid(
                        datasource,
                        "takes its password from the environment variable" + shown + ", which is not set",
                        "")));
    }

    static DaybookException invalid(Datasource datasource, String predicate, String hint) {
        return Fault.at(datasource.id().location(), ErrorCode.INVALID_DEFINITION, datasource + " " + predicate)
                .withHint(hint)
                .toException();
    }

    /** The driver's words without any password. The exception itself is left behind, since its causes may hold one. */
    IOException failure(Exception cause) {
        Exception telling = cause instanceof BatchUpdateException batch && batch.getNextException() != null
                ? batch.getNextException()
                : cause;
        String variable = datasource.passwordVariable();
        String message =
                requireNonNullElse(telling.getMessage(), telling.getClass().getSimpleName());
        return new IOException(Secrets.hide(message, url, variable == null ? null : System.getenv(variable))
                .replaceAll("\\s*\\n\\s*", "; "));
    }
}
