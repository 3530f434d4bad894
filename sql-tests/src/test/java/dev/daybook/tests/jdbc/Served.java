package dev.daybook.tests.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.daybook.Daybook;
import dev.daybook.driver.ThinDriver;
import dev.daybook.driver.wire.Call;
import dev.daybook.driver.wire.QueryRequest;
import dev.daybook.driver.wire.WireJson;
import dev.daybook.jdbc.meta.Limits;
import dev.daybook.jdbc.server.ServerOptions;
import dev.daybook.jdbc.server.SqlServer;
import dev.daybook.jdbc.user.Credentials;
import dev.daybook.jdbc.user.UserFile;
import java.io.IOException;
import java.net.InetAddress;
import java.net.MalformedURLException;
import java.net.Socket;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.apache.calcite.avatica.remote.Service;
import org.junit.jupiter.api.Assumptions;

/** A server of a workspace on a free loopback port, and the ways to connect to it. */
final class Served implements AutoCloseable {
    static final Credentials ADMIN = new Credentials("boss", "p&ss wörd:1");
    static final Limits ROOMY = limits(100, 100, 60, 60);

    private static final Path THIN_JAR =
            Path.of("../runtime/driver/target/daybook-driver.jar").toAbsolutePath();
    private static final Supplier<Driver> ISOLATED = Suppliers.memoize(Served::loadThinJar);

    private final Path root;
    private final Daybook daybook;
    private final SqlServer server;
    private final List<Throwable> logged = new CopyOnWriteArrayList<>();

    enum Client {
        EMBEDDED,
        /** The shaded jar, with nothing else on its class path; {@link #THIN} in a build that makes no jars. */
        THIN_JAR,
        /** The same driver as it is on Daybook's own class path. */
        THIN,
        AVATICA_JSON,
        AVATICA_PROTOBUF
    }

    Served(Path root, Limits limits) {
        this(root, new ServerOptions(ServerOptions.LOOPBACK, 0, null, ADMIN, limits));
    }

    Served(Path root, ServerOptions options) {
        this.root = root;
        daybook = Daybook.open(root);
        server = SqlServer.start(daybook.sql(), new UserFile(root), options, logged::add);
    }

    static Limits limits(int connections, int queries, int deadlineSeconds, int idleSeconds) {
        return new Limits(
                connections, 5, queries, Duration.ofSeconds(deadlineSeconds), Duration.ofSeconds(idleSeconds));
    }

    /** Maven gives the tests jars under {@code package} and {@code verify}; otherwise any thin jar is an old one. */
    private static boolean isPackaged() {
        return ThinDriver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath()
                .endsWith(".jar");
    }

    static Path thinJar() {
        Assumptions.assumeTrue(isPackaged(), "the jar is built by `mvn package` and `mvn verify`");
        assertThat(THIN_JAR).isRegularFile();
        return THIN_JAR;
    }

    private static Driver loadThinJar() {
        try {
            ClassLoader alone =
                    new URLClassLoader(new URL[] {THIN_JAR.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
            return Iterables.getOnlyElement(ServiceLoader.load(Driver.class, alone));
        } catch (MalformedURLException e) {
            throw new AssertionError(e);
        }
    }

    int port() {
        return server.port();
    }

    String url() {
        return "jdbc:daybook://127.0.0.1:" + port();
    }

    Connection connect(Client client) throws SQLException {
        return connect(client, ADMIN);
    }

    Connection connect(Client client, Credentials user) throws SQLException {
        return client == Client.EMBEDDED
                ? DriverManager.getConnection("jdbc:daybook:" + root)
                : connect(client, port(), user);
    }

    static Connection connect(Client client, int port, Credentials user) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of(
                "user",
                user.name(),
                "password",
                user.password(),
                "transparent_reconnection",
                "true",
                "avatica_user",
                user.name(),
                "avatica_password",
                user.password()));
        String url = "jdbc:daybook://127.0.0.1:" + port;
        if (client == Client.THIN_JAR && isPackaged()) {
            thinJar();
            return ISOLATED.get().connect(url, properties);
        }
        return DriverManager.getConnection(
                client == Client.THIN || client == Client.THIN_JAR
                        ? url
                        : "jdbc:avatica:remote:url=http://127.0.0.1:%d;authentication=BASIC;serialization=%s"
                                .formatted(port, client == Client.AVATICA_JSON ? "json" : "protobuf"),
                properties);
    }

    /** Starts a query as the thin driver does, and once it is answered goes as a killed program would. */
    static void startAndVanish(int port, Credentials user, String sql) throws IOException {
        String id = UUID.randomUUID().toString();
        post(port, user, "/", new Service.OpenConnectionRequest(id, Map.of()));
        post(
                port,
                user,
                Call.PATH,
                new Call(Call.Action.EXECUTE, id, 1, new QueryRequest("datasets", sql, List.of(), 0, 0)));
    }

    private static void post(int port, Credentials user, String path, Object request) throws IOException {
        byte[] body = WireJson.write(request);
        String password = Base64.getEncoder().encodeToString((user.name() + ":" + user.password()).getBytes(UTF_8));
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream()
                    .write(("POST " + path + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Basic " + password
                                    + "\r\nContent-Length: " + body.length + "\r\n\r\n")
                            .getBytes(UTF_8));
            socket.getOutputStream().write(body);
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 200");
        }
    }

    @Override
    public void close() {
        server.close();
        daybook.close();
        assertThat(logged).as("faults of the server's own").isEmpty();
    }
}
