package dev.daybook.driver.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.daybook.driver.column.SqlStates;
import dev.daybook.driver.wire.WireJson;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.sql.SQLException;
import java.util.Base64;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Posts requests to a server as one user, over sockets that the JDK keeps open between them. */
final class Transport {
    static final int PATIENCE_MILLIS = 30_000;
    /** In place of the application's own, which might ask its user for a password. */
    private static final Authenticator NO_PROMPT = new Authenticator() {};

    private final String name;
    private final URI address;
    private final String authorization;
    private final @Nullable SSLSocketFactory sockets;
    private volatile boolean answered;

    Transport(ServerUrl server) throws SQLException {
        name = server.withoutProperties();
        authorization = "Basic "
                + Base64.getEncoder().encodeToString((server.user() + ":" + server.password()).getBytes(UTF_8));
        String truststore = server.truststore();
        sockets = truststore == null ? null : trusting(truststore, server.truststorePassword());
        try {
            address = server.address();
        } catch (UnknownHostException e) {
            throw failure(SqlStates.CANNOT_CONNECT, "cannot find the host of " + name, e);
        }
    }

    private static SSLSocketFactory trusting(String file, @Nullable String password) throws SQLException {
        try {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(KeyStore.getInstance(new File(file), password == null ? null : password.toCharArray()));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context.getSocketFactory();
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw failure(SqlStates.CANNOT_CONNECT, "cannot read the truststore " + file + ": " + e.getMessage(), e);
        }
    }

    /** The answer's body, which may be Avatica's description of an error. A zero timeout is none. */
    InputStream post(String path, byte[] json, int timeoutMillis) throws SQLException {
        try {
            HttpURLConnection http =
                    (HttpURLConnection) address.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
            if (sockets != null && http instanceof HttpsURLConnection https) {
                https.setSSLSocketFactory(sockets);
            }
            http.setAuthenticator(NO_PROMPT);
            http.setInstanceFollowRedirects(false);
            http.setUseCaches(false);
            http.setConnectTimeout(timeoutMillis == 0 ? PATIENCE_MILLIS : timeoutMillis);
            http.setReadTimeout(timeoutMillis);
            http.setRequestProperty("Authorization", authorization);
            http.setRequestProperty("Content-Type", "application/json");
            http.setDoOutput(true);
            try (OutputStream body = http.getOutputStream()) {
                body.write(json);
            }
            return answer(http);
        } catch (SSLHandshakeException e) {
            throw failure(
                    SqlStates.CANNOT_CONNECT,
                    "no secure connection to " + name + ": " + e.getMessage()
                            + "\n  A certificate of your own needs the properties truststore and truststore_password.",
                    e);
        } catch (ConnectException | SSLException e) {
            throw failure(SqlStates.CANNOT_CONNECT, "cannot connect to " + name + ": " + e.getMessage(), e);
        } catch (IOException e) {
            throw answered
                    ? lost(e)
                    : failure(
                            SqlStates.CANNOT_CONNECT, "no answer from " + name + ": " + e.getMessage() + tlsHint(), e);
        }
    }

    private InputStream answer(HttpURLConnection http) throws IOException, SQLException {
        int status = http.getResponseCode();
        if (status == HttpURLConnection.HTTP_OK) {
            answered = true;
            return http.getInputStream();
        }
        try (InputStream error = http.getErrorStream()) {
            if (error != null && String.valueOf(http.getContentType()).startsWith("application/json")) {
                throw WireJson.readError(error.readAllBytes());
            }
        }
        throw failure(
                SqlStates.CANNOT_CONNECT,
                name + " does not answer as a Daybook server does (HTTP " + status + ")" + tlsHint(),
                null);
    }

    SQLException lost(IOException cause) {
        String reason = requireNonNullElse(cause.getMessage(), "the answer was cut short");
        return failure(SqlStates.CONNECTION_LOST, "lost the connection to " + name + ": " + reason, cause);
    }

    private String tlsHint() {
        return address.getScheme().equals("https") ? "" : "\n  If it has a keystore, set the property tls=true.";
    }

    private static SQLException failure(String state, String message, @Nullable Exception cause) {
        SQLException failure = SqlStates.fault(state, "CONNECTION_FAILED", message);
        failure.initCause(cause);
        return failure;
    }
}
