package dev.daybook.jdbc;

import dev.daybook.driver.client.BaseDriver;
import dev.daybook.driver.client.LinkConnection;
import dev.daybook.driver.http.ServerUrl;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:daybook:FOLDER}, which queries a workspace in this process, and may see all of it. */
public final class EmbeddedDriver extends BaseDriver {
    private static final String PREFIX = "jdbc:daybook:";

    static {
        register(new EmbeddedDriver());
    }

    public EmbeddedDriver() {
        super(Map.of("schema", ServerUrl.SCHEMA_DESCRIPTION));
    }

    @Override
    public boolean acceptsURL(@Nullable String url) {
        return url != null && url.startsWith(PREFIX) && !url.startsWith(ServerUrl.PREFIX);
    }

    @Override
    protected Connection open(String url, Properties properties) throws SQLException {
        return LinkConnection.open(
                EmbeddedLink.open(url.substring(PREFIX.length())),
                url,
                System.getProperty("user.name", ""),
                properties.getProperty("schema"));
    }
}
