package dev.daybook.tests.jdbc;

import static dev.daybook.tests.jdbc.Books.assertFails;
import static dev.daybook.tests.jdbc.Books.eventually;
import static dev.daybook.tests.jdbc.Books.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.daybook.driver.http.ServerUrl;
import dev.daybook.engine.flow.Memory;
import dev.daybook.jdbc.server.ServerOptions;
import dev.daybook.jdbc.user.Credentials;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.tests.TestWorkspace;
import dev.daybook.tests.jdbc.Served.Client;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Users, grants, limits and TLS. */
class ServerTest {
    private static Path root;
    private static TestWorkspace books;

    @BeforeAll
    static void create(@TempDir Path folder) {
        root = folder;
        books = Books.create(root);
    }

    private static Credentials newPassword(String... command) {
        String printed = books.command(command).success().strip();
        return new Credentials(command[2], printed.substring(printed.lastIndexOf(' ') + 1));
    }

    @Test
    void aWrongPasswordOrUserIsAnSqlException() {
        try (Served served = new Served(root, Served.ROOMY)) {
            assertFails(
                    () -> served.connect(Client.THIN_JAR, new Credentials("boss", "guess")),
                    "28000",
                    "error[AUTHENTICATION_FAILED]: the user name or the password is wrong");
            assertFails(() -> DriverManager.getConnection(served.url()), "28000", "error[AUTHENTICATION_FAILED]");
        }
    }

    @Test
    void aUserSeesOnlyTheGrantsOfThisMoment() throws Exception {
        try (Served served = new Served(root, Served.ROOMY)) {
            Credentials ann = newPassword("user", "add", "ann", "--grant", "closed");
            Connection connection = served.connect(Client.THIN, ann);
            DatabaseMetaData meta = connection.getMetaData();

            assertThat(rows(meta.getSchemas(), "TABLE_SCHEM")).containsExactly("datasets");
            assertThat(Set.copyOf(rows(meta.getColumns(null, null, null, null), "TABLE_NAME")))
                    .containsExactly("closed");
            for (String table : List.of("payroll", "\"closed@1\"", "sources.ledger", "daybook.runs")) {
                assertFails(() -> rows(connection, "SELECT * FROM " + table), "42S02", "error[DATASET_NOT_FOUND]");
            }
            assertThatThrownBy(() -> rows(connection, "SELECT * FROM TABLE(pipeline('close', '2026-01'))"))
                    .isInstanceOf(SQLSyntaxErrorException.class)
                    .hasMessageContaining("pipeline");
            PreparedStatement prepared = connection.prepareStatement("SELECT COUNT(*) FROM closed");
            assertThat(rows(prepared.executeQuery())).containsExactly("2");

            books.command("user", "grant", "ann", "payroll").success();
            books.command("user", "revoke", "ann", "closed").success();
            assertThat(rows(meta.getTables(null, null, null, null), "TABLE_NAME"))
                    .containsExactly("payroll");
            assertFails(prepared::executeQuery, "42S02", "closed");

            books.command("user", "grant", "ann", "--admin").success();
            ResultSet flood = connection.createStatement().executeQuery(Books.FLOOD);
            books.command("user", "revoke", "ann", "--admin").success();
            assertFails(() -> readAll(flood), "57014", "lost a grant");

            Credentials renewed = newPassword("user", "password", "ann");
            assertFails(() -> meta.getSchemas(), "28000", "password");
            assertThat(books.text(".daybook/users.json")).doesNotContain(renewed.password());
            assertThat(Files.getPosixFilePermissions(books.path(".daybook/users.json")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));

            Connection again = served.connect(Client.THIN, renewed);
            books.command("user", "remove", "ann").success();
            assertThat(again.isValid(30)).isFalse();
        }
    }

    @Test
    void aNewPasswordStopsTheQueriesOfThatUserAlone() throws SQLException {
        Credentials old = newPassword("user", "add", "cy", "--admin");
        try (Served served = new Served(root, Served.ROOMY)) {
            ResultSet stopped =
                    served.connect(Client.THIN, old).createStatement().executeQuery(Books.FLOOD);
            ResultSet spared = served.connect(Client.THIN).createStatement().executeQuery(Books.FLOOD);

            Credentials renewed = newPassword("user", "password", "cy");

            assertFails(() -> readAll(stopped), "57014", "password was changed");
            // More than can have been on its way already.
            for (int row = 0; row < 20_000_000; row++) {
                if (!spared.next()) {
                    fail("the result ended after %d rows", row);
                }
            }
            assertThat(rows(served.connect(Client.THIN, renewed), "SELECT 1")).containsExactly("1");
        }
    }

    private static void readAll(ResultSet result) throws SQLException {
        while (result.next()) {
            assertThat(result.getLong(1)).isNotNegative();
        }
    }

    @Test
    void theDeadlineStopsAQueryOfAClientThatCannotCancel() throws SQLException {
        try (Served served = new Served(root, Served.limits(10, 1, 1, 60));
                Connection connection = served.connect(Client.AVATICA_PROTOBUF)) {
            assertFails(() -> rows(connection, Books.ENDLESS), "HYT00", "deadline of 1 s");
            assertThat(rows(connection, "SELECT 1")).containsExactly("1");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"THIN_JAR", "AVATICA_JSON"})
    void anAbandonedResultIsFreedAndNeverLooksComplete(Client client) throws Exception {
        try (Served served = new Served(root, Served.limits(1, 1, 60, 1));
                Connection pooled = served.connect(client)) {
            ResultSet abandoned = pooled.createStatement().executeQuery(Books.FLOOD);

            // The one connection that is allowed has to expire first, and before it its query.
            eventually(() -> {
                try (Connection other = served.connect(Client.THIN)) {
                    return rows(other, "SELECT 1").equals(List.of("1"));
                } catch (SQLException e) {
                    assertThat(e.getMessage()).contains("allows 1 connections");
                    return false;
                }
            });

            assertThatThrownBy(() -> readAll(abandoned)).hasMessageMatching(".*(not been read|no longer held).*");
            assertThat(rows(pooled, "SELECT 2")).containsExactly("2");
        }
    }

    @Test
    void aPreparedStatementOutlivesARestartOfTheServer() throws SQLException {
        Served first = new Served(root, Served.ROOMY);
        ServerOptions same = new ServerOptions("127.0.0.1", first.port(), null, Served.ADMIN, Served.ROOMY);
        try (Connection pooled = first.connect(Client.THIN)) {
            PreparedStatement prepared = pooled.prepareStatement("SELECT COUNT(*) FROM closed");
            ResultSet flood = pooled.createStatement().executeQuery(Books.FLOOD);
            first.close();

            assertThatThrownBy(() -> readAll(flood)).isInstanceOf(SQLException.class);
            assertThat(pooled.isValid(5)).isFalse();
            try (Served second = new Served(root, same)) {
                assertThat(pooled.getMetaData().getURL()).isEqualTo(second.url());
                assertThat(rows(prepared.executeQuery())).containsExactly("2");
            }
        }
    }

    @Test
    void statementsResultsAndRequestsAreLimited() throws SQLException {
        try (Served served = new Served(root, Served.limits(10, 1, 60, 60));
                Connection stock = served.connect(Client.AVATICA_JSON);
                Connection thin = served.connect(Client.THIN)) {
            assertFails(() -> rows(thin, "SELECT '" + "x".repeat(5 << 20) + "'"), "54000", "at most 4 MB");
            try (Statement statement = thin.createStatement()) {
                assertThat(statement.executeQuery(Books.FLOOD).next()).isTrue();
                assertFails(() -> rows(stock, "SELECT 1"), "54000", "1 open results");
            }
            for (int i = 0; i < 5; i++) {
                stock.prepareStatement("SELECT 1");
            }
            assertThatThrownBy(() -> stock.prepareStatement("SELECT 1")).hasStackTraceContaining("5 open statements");
        }
    }

    @Test
    void theQueryOfAClientThatHasGoneIsStoppedBeforeItHasARow() throws Exception {
        try (Served served = new Served(root, Served.limits(10, 1, 600, 600));
                Connection connection = served.connect(Client.THIN)) {
            Served.startAndVanish(served.port(), Served.ADMIN, Books.ENDLESS);

            eventually(() -> {
                try {
                    return rows(connection, "SELECT 1").equals(List.of("1"));
                } catch (SQLException e) {
                    assertThat(e.getMessage()).contains("1 open results");
                    return false;
                }
            });
        }
    }

    @Test
    void pausedScansAreCountedAndGoOnWhereTheyStopped() throws Exception {
        books.dataset("lines", "snapshot", LoadClient.TABLE);
        try (Served served = new Served(root, Served.ROOMY);
                Connection connection = served.connect(Client.EMBEDDED)) {
            Memory.Budget budget = Memory.Budget.HEAP;
            List<ResultSet> paused = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                paused.add(connection.createStatement().executeQuery(LoadClient.ALL));
                LoadClient.check(paused.get(i), 0, 10_000);
            }

            eventually(() -> budget.used() < 3 * (20 << 20));
            assertThat(budget.used()).isGreaterThan(3 * (2 << 20));
            for (ResultSet result : paused) {
                LoadClient.check(result, 10_000, LoadClient.LINES - 10_000);
                assertThat(result.next()).isFalse();
            }
        }
    }

    @Test
    void aLargePoolConnectsAllAtOnce() throws Exception {
        Credentials pool = newPassword("user", "add", "pool");
        ExecutorService threads = Executors.newCachedThreadPool();
        try (Served served = new Served(root, Served.ROOMY)) {
            Callable<List<String>> client = () -> {
                try (Connection connection = served.connect(Client.THIN, pool)) {
                    return rows(connection.getMetaData().getSchemas(), "TABLE_SCHEM");
                }
            };

            for (java.util.concurrent.Future<List<String>> schemas :
                    threads.invokeAll(Collections.nCopies(60, client))) {
                assertThat(schemas.get()).containsExactly("datasets");
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void aGrantInTheWrongCaseDoesNotBlockTheRightOne() throws SQLException {
        Credentials bob = newPassword("user", "add", "bob", "--grant", "Closed");
        books.command("user", "grant", "bob", "closed").success();

        try (Served served = new Served(root, Served.ROOMY);
                Connection connection = served.connect(Client.THIN, bob)) {
            assertThat(rows(connection, "SELECT COUNT(*) FROM closed")).containsExactly("2");
        }
    }

    @Test
    void anyAddressButLoopbackNeedsTls() {
        books.command("serve", "--host", "0.0.0.0", "--port", "0").assertError(2, ErrorCode.INVALID_CALL, "needs TLS");
    }

    @Test
    void aPortInUseIsNamed() {
        try (Served served = new Served(root, Served.ROOMY)) {
            books.command("serve", "--port", String.valueOf(served.port()))
                    .assertError(1, ErrorCode.CONNECTION_FAILED, "127.0.0.1:" + served.port());
        }
    }

    @Test
    void tlsWorksWithATruststoreAndNotWithout(@TempDir Path folder) throws Exception {
        Path keys = folder.resolve("server keys.p12");
        Programs.run(
                Programs.builder(
                        Programs.jdkTool("keytool"),
                        List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=test", "-ext", "san=ip:127.0.0.1"),
                        List.of("-storepass", "secret", "-keystore", keys.toString())),
                "");
        ServerOptions options = new ServerOptions(
                "127.0.0.1", 0, new ServerOptions.Keystore(keys, "secret"), Served.ADMIN, Served.ROOMY);
        try (Served served = new Served(root, options)) {
            String url = ServerUrl.format(
                    "127.0.0.1", served.port(), Map.of("user", "boss", "password", Served.ADMIN.password()));
            String trust = "&truststore=" + keys + "&truststore_password=secret";

            try (Connection connection = DriverManager.getConnection(url + trust)) {
                assertThat(rows(connection, "SELECT COUNT(*) FROM closed")).containsExactly("2");
            }
            assertFails(() -> DriverManager.getConnection(url + "&tls=true"), "08001", "truststore");
            assertFails(() -> DriverManager.getConnection(url), "08001", "tls=true");
        }
    }

    @Test
    void aBadUrlIsRefusedWithoutQuotingIt() {
        assertFails(() -> DriverManager.getConnection("jdbc:daybook://127.0.0.1:99999"), "08001", "HOST:PORT");
        assertFails(() -> DriverManager.getConnection("jdbc:daybook:" + root.resolve("x")), "08001", "not a folder");
        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:daybook://127.0.0.1:1?pasword=hush"))
                .hasMessageContaining("not one of")
                .hasMessageNotContaining("hush");
    }
}
