package dev.daybook.tests.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.daybook.jdbc.user.Credentials;
import dev.daybook.jdbc.user.PasswordHash;
import dev.daybook.jdbc.user.User;
import dev.daybook.jdbc.user.UserFile;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Requests that Avatica's own server would trust too far. */
class AvaticaProtocolTest {
    private static final Credentials EVE = new Credentials("eve", "hers");
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final AtomicBoolean TRIPPED = new AtomicBoolean();
    private static final String TRIPWIRE = Tripwire.class.getName();

    private static Served served;

    private final String connection = UUID.randomUUID().toString();

    /** Notes that it was loaded by name. */
    public static final class Tripwire {
        static {
            TRIPPED.set(true);
        }

        private Tripwire() {}
    }

    @BeforeAll
    static void serve(@TempDir Path root) {
        Books.create(root);
        new UserFile(root)
                .update(users -> users.put("eve", new User("eve", PasswordHash.of(EVE.password()), false, List.of())));
        served = new Served(root, Served.ROOMY);
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @BeforeEach
    void open() throws Exception {
        ask(Served.ADMIN, "openConnection", connection, "");
    }

    private static HttpResponse<byte[]> post(Credentials user, byte[] body) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + served.port()))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
        if (user != null) {
            byte[] pair = (user.name() + ":" + user.password()).getBytes(UTF_8);
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
        }
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    }

    private static JsonNode ask(Credentials user, String json) throws Exception {
        return new ObjectMapper().readTree(post(user, json.getBytes(UTF_8)).body());
    }

    private static JsonNode ask(Credentials user, String request, String connection, String more) throws Exception {
        return ask(user, "{request: '%s', connectionId: '%s'%s}".formatted(request, connection, more));
    }

    private int newStatement() throws Exception {
        return ask(Served.ADMIN, "createStatement", connection, "")
                .get("statementId")
                .asInt();
    }

    private JsonNode execute(int statement, String sql) throws Exception {
        return ask(
                Served.ADMIN,
                "prepareAndExecute",
                connection,
                ", statementId: %d, sql: '%s', maxRowCount: -1, maxRowsInFirstFrame: 2".formatted(statement, sql));
    }

    private static JsonNode fetch(Credentials user, String connection, int statement, int offset) throws Exception {
        return ask(
                user,
                "fetch",
                connection,
                ", statementId: %d, offset: %d, fetchMaxRowCount: 2000000000".formatted(statement, offset));
    }

    @Test
    void listensOnItsOneAddressOnly() throws IOException {
        // A server on every interface would hold the port on this other loopback address too.
        InetAddress other = InetAddress.getByName("127.0.0.2");
        org.junit.jupiter.api.Assumptions.assumeTrue(
                System.getProperty("os.name").equals("Linux"));
        try (ServerSocket socket = new ServerSocket(served.port(), 1, other)) {
            assertThat(socket.isBound()).isTrue();
        }
    }

    @Test
    void aRequestWithoutAPasswordIsChallenged() throws Exception {
        HttpResponse<byte[]> response = post(null, "{request: 'databaseProperties'}".getBytes(UTF_8));

        assertThat(response.statusCode()).isEqualTo(401);
        assertThat(response.headers().firstValue("WWW-Authenticate").orElseThrow())
                .startsWith("Basic");
    }

    @Test
    void connectionPropertiesAreDiscarded() throws Exception {
        String info = Stream.of("model", "schemaFactory", "parserFactory", "typeSystem")
                .map(name -> name + ": '" + TRIPWIRE + "'")
                .collect(joining(", ", ", info: {", ", caseSensitive: 'true', user: 'boss'}"));
        ask(EVE, "openConnection", connection, info);

        assertThat(ask(EVE, "getTables", connection, "").at("/firstFrame/rows")).isEmpty();
        assertThat(ask(EVE, "prepare", connection, ", sql: 'SELECT A FROM (SELECT 1 AS a)'")
                        .has("statement"))
                .isTrue();
        assertThat(TRIPPED).isFalse();
    }

    @Test
    void aSignatureCannotLoadAClass() throws Exception {
        int id = ask(Served.ADMIN, "prepare", connection, ", sql: 'SELECT 41 + 1'")
                .at("/statement/id")
                .asInt();
        JsonNode json = ask(Served.ADMIN, """
                {request: 'execute', parameterValues: [], statementHandle: {connectionId: '%s', id: %d,
                    signature: {cursorFactory: {style: 'RECORD', clazz: '%s', fieldNames: []}}}}""".formatted(connection, id, TRIPWIRE));
        JsonNode wrapped = ask(Served.ADMIN, """
                ['execute', {parameterValues: [], statementHandle: {connectionId: '%s', id: %d,
                    signature: {cursorFactory: {style: 'RECORD', clazz: '%s', fieldNames: []}}}}]""".formatted(connection, id, TRIPWIRE));
        Requests.ExecuteRequest.Builder execute = Requests.ExecuteRequest.newBuilder();
        execute.getStatementHandleBuilder()
                .setConnectionId(connection)
                .setId(id)
                .getSignatureBuilder()
                .getCursorFactoryBuilder()
                .setClassName(TRIPWIRE);
        Common.WireMessage protobuf = Common.WireMessage.newBuilder()
                .setName(Requests.ExecuteRequest.class.getName())
                .setWrappedMessage(execute.build().toByteString())
                .build();

        assertThat(json.at("/results/0/firstFrame/rows")).hasToString("[[42]]");
        assertThat(wrapped.get("errorMessage").asText()).startsWith("error[INVALID_CALL]");
        assertThat(post(Served.ADMIN, protobuf.toByteArray()).statusCode()).isEqualTo(200);
        assertThat(TRIPPED).isFalse();
    }

    @Test
    void aResultBelongsToItsUserAndConnection() throws Exception {
        int statement = newStatement();
        execute(statement, "SELECT n FROM sources.numbers");
        ask(Served.ADMIN, "openConnection", "another", "");

        assertThat(fetch(EVE, connection, statement, 2).get("sqlState").asText())
                .isEqualTo("08003");
        ask(EVE, "openConnection", connection, "");
        assertThat(fetch(EVE, connection, statement, 2).get("sqlState").asText())
                .isEqualTo("24000");
        assertThat(fetch(Served.ADMIN, "another", statement, 2).get("sqlState").asText())
                .isEqualTo("24000");
        ask(EVE, "closeConnection", connection, "");
        assertThat(fetch(Served.ADMIN, connection, statement, 2).at("/frame/rows/0"))
                .hasToString("[2]");
        assertThat(Math.abs(newStatement() - statement)).isGreaterThan(1);
    }

    @Test
    void aFrameIsBoundedAndARepeatedFetchSkipsNothing() throws Exception {
        int statement = newStatement();
        execute(statement, Books.FLOOD);

        assertThat(fetch(Served.ADMIN, connection, statement, 2)
                        .at("/frame/rows")
                        .size())
                .isBetween(1, 100_000);
        assertThat(fetch(Served.ADMIN, connection, statement, 2).get("sqlState").asText())
                .isEqualTo("24000");
    }

    @Test
    void errorsCarryNoStackTrace() throws Exception {
        for (JsonNode error : List.of(
                execute(newStatement(), "SELEC"),
                ask(Served.ADMIN, "{request: 'nonsense'}"),
                ask(Served.ADMIN, "not JSON"),
                ask(Served.ADMIN, ""))) {
            assertThat(error.get("errorMessage").asText()).startsWith("error[");
            assertThat(error.toString()).doesNotContain("Exception", ".java");
        }
    }
}
