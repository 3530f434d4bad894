package dev.daybook.tests.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.daybook.jdbc.user.Credentials;
import dev.daybook.tests.jdbc.Served.Client;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import schemacrawler.schema.Catalog;
import schemacrawler.schema.Column;
import schemacrawler.schema.Table;
import schemacrawler.schemacrawler.LoadOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaInfoLevelBuilder;
import schemacrawler.tools.utility.SchemaCrawlerUtility;
import us.fatehi.utility.datasource.DatabaseConnectionSources;

/** A server in a process and a time zone of its own, and tools that know nothing of Daybook. */
class OtherProgramsTest {
    private static final Credentials USER = new Credentials("boss", "from-the-environment");

    private static Path root;
    private static Process server;
    private static int port;

    @BeforeAll
    static void serve(@TempDir Path folder) throws IOException {
        root = folder;
        Books.create(root);
        ProcessBuilder builder = daybook("serve", "--port", "0");
        builder.environment().putAll(Map.of("DAYBOOK_USER", USER.name(), "DAYBOOK_PASSWORD", USER.password()));
        server = builder.start();
        BufferedReader output = server.inputReader(UTF_8);
        assertThat(output.readLine()).startsWith("Serving");
        port = URI.create(output.readLine().strip().substring("jdbc:".length())).getPort();
    }

    private static ProcessBuilder daybook(String... arguments) {
        return Programs.builder(
                Programs.java(entry -> true),
                List.of("-Duser.timezone=Pacific/Chatham", "dev.daybook.cli.Main", "-w", root.toString()),
                List.of(arguments));
    }

    @AfterAll
    static void sigtermStopsItWithAQueryUnderWay() throws Exception {
        try (Connection connection = Served.connect(Client.THIN, port, USER)) {
            assertThat(connection.createStatement().executeQuery(Books.FLOOD).next())
                    .isTrue();
            server.toHandle().destroy();

            assertThat(server.inputReader(UTF_8).lines()).containsExactly("Ctrl-C stops it.", "Stopped.");
            assertThat(root.resolve(".daybook/users.json")).doesNotExist();
        } finally {
            server.destroyForcibly().waitFor();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"THIN_JAR", "AVATICA_JSON", "AVATICA_PROTOBUF"})
    void moneyAndALateEveningAreTheSameInAnotherZone(Client client) throws SQLException {

        try (Connection connection = Served.connect(client, port, USER);
                PreparedStatement statement = connection.prepareStatement("SELECT amount, posted, CAST(? AS TIMESTAMP),"
                        + " TIMESTAMP '2026-01-31 23:30:00.123' FROM sources.ledger WHERE id = 2")) {
            Timestamp late = Timestamp.valueOf("2026-01-31 23:30:00.123");
            statement.setTimestamp(1, late);
            ResultSet result = statement.executeQuery();

            assertThat(result.next()).isTrue();
            assertThat(result.getBigDecimal(1)).isEqualTo("12345678901234567.89");
            assertThat(result.getDate(2)).hasToString("2026-01-31");
            assertThat(List.of(result.getTimestamp(3), result.getTimestamp(4))).containsOnly(late);
        }
    }

    @Test
    void sqllineListsAndQueriesWithTheThinJarAlone() throws Exception {
        String output = Programs.run(
                Programs.builder(
                        Programs.java(entry -> entry.matches(".*/(sqlline|jline)[^/]*\\.jar"), Served.thinJar()),
                        List.of("-Duser.home=" + root, "sqlline.SqlLine", "--outputformat=csv"),
                        List.of("-u", "jdbc:daybook://127.0.0.1:" + port, "-n", USER.name(), "-p", USER.password()),
                        List.of("-e", "!tables", "-e", "!columns ledger", "-e", "SELECT SUM(amount) FROM closed")),
                "");

        assertThat(output)
                .contains("'sources','ledger','TABLE','Journal lines'", "'datasets','closed'", "'12345678901234578.39'")
                .containsPattern("'amount','3','DECIMAL','19'.*'In euros'")
                .doesNotContain("Error", "Exception");
    }

    @Test
    void schemaCrawlerListsTablesColumnsTypesAndDescriptions() throws SQLException {
        try (Connection connection = Served.connect(Client.THIN_JAR, port, USER)) {
            Catalog catalog = SchemaCrawlerUtility.getCatalog(
                    DatabaseConnectionSources.fromConnection(connection),
                    SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
                            .withLoadOptions(LoadOptionsBuilder.builder()
                                    .withSchemaInfoLevel(SchemaInfoLevelBuilder.maximum())
                                    .toOptions()));
            Map<String, Table> tables = Maps.uniqueIndex(catalog.getTables(), Table::getFullName);
            Column amount = tables.get("sources.ledger").lookupColumn("amount").orElseThrow();

            assertThat(tables).containsKeys("datasets.closed", "sources.gl_a", "daybook.runs");
            assertThat(tables.get("sources.ledger").getRemarks()).isEqualTo("Journal lines");
            assertThat(amount.getColumnDataType().getName() + amount.getWidth()).isEqualTo("DECIMAL(19, 2)");
            assertThat(amount.getRemarks()).isEqualTo("In euros");
        }
    }

    @Test
    void sqlReadsAScriptFromStandardInput() throws Exception {
        String script = "-- it's a comment;\nSELECT ';' AS a;;\nSELECT /* ; */ 2 AS \"b;\"";

        assertThat(Programs.run(daybook("sql", "--format", "csv"), script).lines())
                .containsExactly("a", ";", "b;", "2");
    }

    @Test
    void theThinJarHasOneClassThatCouldClash() throws IOException {
        try (java.util.jar.JarFile jar =
                new java.util.jar.JarFile(Served.thinJar().toFile())) {
            assertThat(jar.stream()
                            .map(entry -> entry.getName())
                            .filter(name -> name.endsWith(".class") && !name.endsWith("package-info.class"))
                            .filter(name -> !name.startsWith("dev/daybook/shaded/")))
                    .containsExactly("dev/daybook/driver/ThinDriver.class");
        }
    }
}
