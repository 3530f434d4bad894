package dev.daybook.driver.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.daybook.driver.column.SqlStates;
import java.net.InetAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A server's address and the properties for it, of which those in the URL win. */
public final class ServerUrl {
    public static final String PREFIX = "jdbc:daybook://";
    public static final int DEFAULT_PORT = 8765;
    public static final String SCHEMA_DESCRIPTION = "Where unqualified tables are looked for. Default: datasets.";
    public static final Map<String, String> PROPERTIES = Map.of(
            "user", "The user's name.",
            "password", "The user's password.",
            "schema", SCHEMA_DESCRIPTION,
            "tls", "true for a server on this machine that has a keystore. Other servers always use TLS.",
            "truststore", "A PKCS12 or JKS file that holds the server's certificate. Default: Java's own.",
            "truststore_password", "The password of the truststore.");

    private static final Pattern FORM = Pattern.compile(
            Pattern.quote(PREFIX) + "([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?/?(?:[?;](.*))?", Pattern.DOTALL);
    private static final int HIGHEST_PORT = 65_535;

    private final String host;
    private final int port;
    private final Map<String, String> properties;

    private ServerUrl(String host, int port, Map<String, String> properties) {
        this.host = host;
        this.port = port;
        this.properties = properties;
    }

    /** No message quotes the URL, which may hold a password. */
    public static ServerUrl parse(String url, Properties given) throws SQLException {
        Matcher parts = FORM.matcher(url.strip());
        int port = parts.matches() && parts.group(2) != null ? Integer.parseInt(parts.group(2)) : DEFAULT_PORT;
        if (!parts.matches() || port > HIGHEST_PORT) {
            throw invalid("the URL must have the form " + PREFIX + "HOST:PORT?user=NAME&password=PASSWORD");
        }
        // Tools add properties of their own, so only the URL's are checked.
        Map<String, String> properties = new HashMap<>();
        PROPERTIES.keySet().forEach(name -> properties.put(name, given.getProperty(name, "")));
        for (String pair : requireNonNullElse(parts.group(3), "").split("[&;]", -1)) {
            String[] sides = pair.split("=", 2);
            if (sides.length == 2 && PROPERTIES.containsKey(sides[0])) {
                properties.put(sides[0], decode(sides[1]));
            } else if (!pair.isEmpty()) {
                throw invalid("the URL has a property that is not one of " + new TreeSet<>(PROPERTIES.keySet()));
            }
        }
        properties.values().removeIf(String::isEmpty);
        return new ServerUrl(parts.group(1), port, properties);
    }

    /** The URL that {@link #parse} reads back. */
    public static String format(String host, int port, Map<String, String> properties) {

        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        properties.forEach((name, value) ->
                query.add(name + "=" + URLEncoder.encode(value, UTF_8).replace("+", "%20")));
        return PREFIX + bracketed(host) + ":" + port + query;
    }

    private static String bracketed(String host) {
        return host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    }

    private static String decode(String value) throws SQLException {
        try {
            return URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw invalid("a % in the URL must be written as %25");
        }
    }

    private static SQLException invalid(String message) {
        return SqlStates.fault(SqlStates.CANNOT_CONNECT, "INVALID_CALL", message);
    }

    public String withoutProperties() {
        return format(host, port, Map.of());
    }

    public String user() {
        return properties.getOrDefault("user", "");
    }

    public @Nullable String schema() {
        return properties.get("schema");
    }

    String password() {
        return properties.getOrDefault("password", "");
    }

    @Nullable
    String truststore() {
        return properties.get("truststore");
    }

    @Nullable
    String truststorePassword() {
        return properties.get("truststore_password");
    }

    /** A password never leaves this machine in the clear, whatever the properties say. */
    URI address() throws UnknownHostException {
        InetAddress found = InetAddress.getByName(host);
        if (Boolean.parseBoolean(properties.get("tls")) || truststore() != null || !found.isLoopbackAddress()) {
            return URI.create("https://" + host + ":" + port);
        }
        // By number, since the name could later stand for another machine.
        return URI.create("http://" + bracketed(found.getHostAddress()) + ":" + port);
    }
}
