package dev.daybook.driver.client;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** What the two drivers have in common. It loads nothing more until one of its URLs is opened. */
public abstract class BaseDriver implements Driver {
    public static final String PRODUCT = "Daybook";
    public static final int MAJOR_VERSION = 0;
    public static final int MINOR_VERSION = 1;
    public static final String VERSION = MAJOR_VERSION + "." + MINOR_VERSION;

    private final Map<String, String> descriptions;

    /** Takes the description of each connection property, by its name. */
    protected BaseDriver(Map<String, String> descriptions) {
        this.descriptions = new TreeMap<>(descriptions);
    }

    protected static void register(Driver driver) {
        try {
            DriverManager.registerDriver(driver);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    protected abstract Connection open(String url, Properties properties) throws SQLException;

    @Override
    public final @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        return acceptsURL(url) ? open(url, properties == null ? new Properties() : properties) : null;
    }

    @Override
    public final DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties given) {
        List<DriverPropertyInfo> properties = new ArrayList<>();
        descriptions.forEach((name, description) -> {
            DriverPropertyInfo property = new DriverPropertyInfo(name, given == null ? null : given.getProperty(name));
            property.description = description;
            properties.add(property);
        });
        return properties.toArray(DriverPropertyInfo[]::new);
    }

    @Override
    public final int getMajorVersion() {
        return MAJOR_VERSION;
    }

    @Override
    public final int getMinorVersion() {
        return MINOR_VERSION;
    }

    @Override
    public final boolean jdbcCompliant() {
        return false;
    }

    @Override
    public final Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("the driver does not log");
    }
}
