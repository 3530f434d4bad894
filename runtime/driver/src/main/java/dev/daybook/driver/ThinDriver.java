package dev.daybook.driver;

import dev.daybook.driver.client.BaseDriver;
import dev.daybook.driver.client.LinkConnection;
import dev.daybook.driver.http.HttpLink;
import dev.daybook.driver.http.ServerUrl;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:daybook://host:port}, which talks to {@code daybook serve}. */
public final class ThinDriver extends BaseDriver {
    static {
        register(new ThinDriver());
    }

    public ThinDriver() {
        super(ServerUrl.PROPERTIES);
    }

    @Override
    public boolean acceptsURL(@Nullable String url) {
        return url != null && url.startsWith(ServerUrl.PREFIX);
    }

    @Override
    protected Connection open(String url, Properties properties) throws SQLException {
        ServerUrl server = ServerUrl.parse(url, properties);
        return LinkConnection.open(new HttpLink(server), server.withoutProperties(), server.user(), server.schema());
    }
}
