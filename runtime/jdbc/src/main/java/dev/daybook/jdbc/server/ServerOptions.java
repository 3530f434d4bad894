package dev.daybook.jdbc.server;

import dev.daybook.jdbc.meta.Limits;
import dev.daybook.jdbc.user.Credentials;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How a server listens, and what it allows.
 *
 * @param port zero for any that is free
 * @param keystore null for no TLS, which only a loopback address may go without
 * @param extraAdmin a user that is not stored, and lasts as long as the server
 */
public record ServerOptions(
        String host,
        int port,
        @Nullable Keystore keystore,
        @Nullable Credentials extraAdmin,
        Limits limits) {
    public static final String LOOPBACK = "127.0.0.1";

    /** A PKCS12 or JKS file with the server's key and certificate. */
    public record Keystore(Path file, String password) {
        @Override
        public String toString() {
            return file.toString();
        }
    }
}
