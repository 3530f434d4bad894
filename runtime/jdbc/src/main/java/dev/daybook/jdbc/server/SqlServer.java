package dev.daybook.jdbc.server;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Throwables;
import com.google.common.primitives.Ints;
import dev.daybook.jdbc.meta.Sessions;
import dev.daybook.jdbc.user.Gate;
import dev.daybook.jdbc.user.UserFile;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.sql.SqlService;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Collections;
import java.util.function.Consumer;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** A running server of a workspace's SQL. */
public final class SqlServer implements AutoCloseable {
    /** Beside one for each open result, so that a cancellation always finds a thread. */
    private static final int SPARE_THREADS = 128;

    private static final Duration STOP_PATIENCE = Duration.ofSeconds(3);
    private static final Duration LEAST_SOCKET_IDLE = Duration.ofSeconds(30);

    private final Server jetty;
    private final ServerConnector connector;
    private final Sessions sessions;

    private SqlServer(Server jetty, ServerConnector connector, Sessions sessions) {
        this.jetty = jetty;
        this.connector = connector;
        this.sessions = sessions;
    }

    /** Faults that are Daybook's own go to the log in full; clients are told only that there was one. */
    public static SqlServer start(SqlService sql, UserFile users, ServerOptions options, Consumer<Throwable> log) {
        Gate gate = new Gate(users, options.extraAdmin());
        QueuedThreadPool threads =
                new QueuedThreadPool(Ints.saturatedCast((long) options.limits().queries() + SPARE_THREADS));
        threads.setName("daybook-server");
        threads.setDaemon(true);
        Server jetty = new Server(threads);
        ServerConnector connector = connector(jetty, options);
        Sessions sessions = new Sessions(sql, options.limits());
        jetty.addConnector(connector);
        jetty.setHandler(new GracefulHandler(new RequestHandler(gate, sessions, log)));
        jetty.setStopTimeout(STOP_PATIENCE.toMillis());
        SqlServer server = new SqlServer(jetty, connector, sessions);
        try {
            jetty.start();
        } catch (Exception e) {
            server.close();
            throw cannotListen(options, Throwables.getRootCause(e));
        }
        sessions.watch(gate::callers);
        return server;
    }

    private static ServerConnector connector(Server jetty, ServerOptions options) {
        InetAddress address;
        try {
            address = InetAddress.getByName(options.host());
        } catch (UnknownHostException e) {
            throw cannotListen(options, e);
        }
        ServerOptions.Keystore keystore = options.keystore();
        if (keystore == null && !address.isLoopbackAddress()) {
            throw Fault.of(ErrorCode.INVALID_CALL, options.host() + " is not a loopback address, so it needs TLS")
                    .withHint("Give --keystore FILE, with its password in DAYBOOK_KEYSTORE_PASSWORD.")
                    .toException();
        }
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        // It is for the client to check the certificate's name.
        http.addCustomizer(new SecureRequestCustomizer(/* sniHostCheck= */ false));
        ServerConnector connector =
                new ServerConnector(jetty, keystore == null ? null : tls(keystore), new HttpConnectionFactory(http));
        connector.setHost(address.getHostAddress());
        connector.setPort(options.port());
        // A reader that stalls is dropped too, some time after its query has been stopped.
        connector.setIdleTimeout(options.limits().idle().plus(LEAST_SOCKET_IDLE).toMillis());
        connector.setShutdownIdleTimeout(100);
        return connector;
    }

    private static SslContextFactory.Server tls(ServerOptions.Keystore keystore) {
        try {
            KeyStore keys = KeyStore.getInstance(
                    keystore.file().toFile(), keystore.password().toCharArray());
            boolean hasKey = false;
            for (String alias : Collections.list(keys.aliases())) {
                hasKey |= keys.isKeyEntry(alias);
            }
            checkArgument(hasKey, "it holds no private key");
            SslContextFactory.Server tls = new SslContextFactory.Server();
            tls.setKeyStore(keys);
            tls.setKeyStorePassword(keystore.password());
            return tls;
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw Fault.of(ErrorCode.INVALID_CALL, "cannot use the keystore " + keystore + ": " + e.getMessage())
                    .withHint("Its password is taken from DAYBOOK_KEYSTORE_PASSWORD.")
                    .toException();
        }
    }

    private static DaybookException cannotListen(ServerOptions options, Throwable cause) {
        return Fault.of(
                        ErrorCode.CONNECTION_FAILED,
                        "cannot listen on " + options.host() + ":" + options.port() + ": " + cause.getMessage())
                .withHint("Choose another with --host or --port.")
                .toException();
    }

    public int port() {
        return connector.getLocalPort();
    }

    public void join() throws InterruptedException {
        jetty.join();
    }

    /** Stops the queries, gives their clients a moment to be told so, and stops listening. */
    @Override
    public void close() {
        sessions.close();
        try {
            jetty.stop();
        } catch (Exception e) {
            // A client was still not reading when patience ran out; its socket has been closed all the same.
        }
        sessions.close();
    }
}
