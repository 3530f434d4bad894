package dev.daybook.cli;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.primitives.Ints;
import dev.daybook.Daybook;
import dev.daybook.driver.http.ServerUrl;
import dev.daybook.jdbc.meta.Limits;
import dev.daybook.jdbc.server.ServerOptions;
import dev.daybook.jdbc.server.SqlServer;
import dev.daybook.jdbc.user.Credentials;
import dev.daybook.jdbc.user.PasswordHash;
import dev.daybook.jdbc.user.User;
import dev.daybook.jdbc.user.UserFile;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Serve the workspace's SQL to JDBC and Avatica clients.",
        footer = {
            "%nDAYBOOK_USER and DAYBOOK_PASSWORD name an admin for as long as it runs.",
            "Without them, the first start makes one, and prints its password once."
        })
final class ServeCommand extends Subcommand {
    private static final String FIRST_USER = "admin";
    private static final int HIGHEST_PORT = 65_535;

    @Option(names = "--host", paramLabel = "HOST", description = "The address to listen on. Default: 127.0.0.1.")
    private String host = ServerOptions.LOOPBACK;

    @Option(names = "--port", paramLabel = "N", description = "Default: 8765. With 0, any that is free.")
    private int port = ServerUrl.DEFAULT_PORT;

    @Option(
            names = "--keystore",
            paramLabel = "FILE",
            description = "The key and certificate for TLS, which any address but loopback needs."
                    + " Its password is in DAYBOOK_KEYSTORE_PASSWORD.")
    private @Nullable Path keystore;

    @Option(names = "--deadline", paramLabel = "SECONDS", description = "The longest a query may take. Default: 1800.")
    private int deadline = Limits.DEADLINE_SECONDS;

    @Option(
            names = "--idle-timeout",
            paramLabel = "SECONDS",
            description = "How long an unread result or an unused connection is kept. Default: 600.")
    private int idle = Limits.IDLE_SECONDS;

    @Option(names = "--max-connections", paramLabel = "N", description = "Default: 256.")
    private int connections = Limits.CONNECTIONS;

    @Option(names = "--max-queries", paramLabel = "N", description = "Results open at once. Default: 64.")
    private int queries = Limits.QUERIES;

    @Override
    public Integer call() {
        ServerOptions options = options();
        try (Daybook daybook = main().open()) {
            UserFile users = new UserFile(main().workspace());
            boolean needsUser = users.read().isEmpty() && options.extraAdmin() == null;
            return Interruption.onShutdown(() -> {
                try (SqlServer server = SqlServer.start(daybook.sql(), users, options, this::log)) {
                    // Only once it listens, or a failed start would leave a user whose password nobody saw.
                    announce(server.port(), options.extraAdmin(), needsUser ? addFirstUser(users) : null);
                    server.join();
                } catch (InterruptedException e) {
                    out().println("Stopped.");
                    out().flush();
                }
                return 0;
            });
        }
    }

    private ServerOptions options() {
        if (port < 0 || port > HIGHEST_PORT) {
            throw invalid("--port must be from 0 to " + HIGHEST_PORT);
        } else if (Ints.min(deadline, idle, connections, queries) < 1) {
            throw invalid("--deadline, --idle-timeout, --max-connections and --max-queries must be at least 1");
        }
        String user = variable("DAYBOOK_USER");
        String password = variable("DAYBOOK_PASSWORD");
        if (!user.isEmpty() && password.isEmpty()) {
            throw invalid("DAYBOOK_USER is set, but DAYBOOK_PASSWORD is not");
        }
        return new ServerOptions(
                host,
                port,
                keystore == null ? null : new ServerOptions.Keystore(keystore, variable("DAYBOOK_KEYSTORE_PASSWORD")),
                password.isEmpty() ? null : new Credentials(user.isEmpty() ? FIRST_USER : user, password),
                new Limits(
                        connections,
                        Limits.STATEMENTS,
                        queries,
                        Duration.ofSeconds(deadline),
                        Duration.ofSeconds(idle)));
    }

    private static String variable(String name) {
        return Strings.nullToEmpty(System.getenv(name));
    }

    private static DaybookException invalid(String message) {
        return Fault.of(ErrorCode.INVALID_CALL, message).toException();
    }

    private static Credentials addFirstUser(UserFile file) {
        Credentials first = new Credentials(FIRST_USER, PasswordHash.randomText());
        UserCommand.add(file, new User(first.name(), PasswordHash.of(first.password()), true, List.of()));
        return first;
    }

    private void announce(int listening, @Nullable Credentials given, @Nullable Credentials made) {
        Map<String, String> properties = new LinkedHashMap<>();
        if (made != null) {
            properties.put("user", made.name());
            properties.put("password", made.password());
            out().println("Made the user " + made.name() + ". Its password is in the URL, and is not shown again.");
        } else if (given != null) {
            properties.put("user", given.name());
        }
        if (keystore != null) {
            properties.put("tls", "true");
        }
        out().println("Serving " + main().workspace().toAbsolutePath().normalize() + " at");
        out().println("  " + ServerUrl.format(hostForClients(), listening, properties));
        String driver = System.getProperty("daybook.driver");
        if (driver != null) {
            out().println("The JDBC driver is " + driver);
        }
        out().println("Ctrl-C stops it.");
        out().flush();
    }

    /** The address that stands for every interface is not one to connect to. */
    private String hostForClients() {
        try {
            return InetAddress.getByName(host).isAnyLocalAddress()
                    ? InetAddress.getLocalHost().getHostName()
                    : host;
        } catch (UnknownHostException e) {
            return host;
        }
    }

    private void log(Throwable fault) {
        err().print(Instant.now() + " " + Throwables.getStackTraceAsString(fault));
        err().flush();
    }
}
