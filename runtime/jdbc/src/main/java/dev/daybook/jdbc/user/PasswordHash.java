package dev.daybook.jdbc.user;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** A password as it is stored: PBKDF2 with HMAC-SHA-256, and the salt and the hash in hexadecimal. */
public record PasswordHash(int iterations, String salt, String hash) {
    /** OWASP's figure for this function. */
    private static final int ITERATIONS = 600_000;

    private static final int RANDOM_BYTES = 16;
    private static final int HASH_BITS = 256;
    private static final SecureRandom RANDOM = new SecureRandom();

    public PasswordHash {
        checkArgument(iterations > 0 && !salt.isEmpty() && !hash.isEmpty(), "a password's hash is incomplete");
    }

    public static PasswordHash of(String password) {
        String salt = randomText();
        return new PasswordHash(ITERATIONS, salt, derive(password, salt, ITERATIONS));
    }

    /** One that takes as long to check as any other, and matches nothing. */
    static PasswordHash decoy() {
        return new PasswordHash(ITERATIONS, randomText(), "-");
    }

    /** Fit for a password or a salt, and safe in a URL and on a command line. */
    public static String randomText() {
        byte[] bytes = new byte[RANDOM_BYTES];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    boolean matches(String password) {
        return MessageDigest.isEqual(derive(password, salt, iterations).getBytes(UTF_8), hash.getBytes(UTF_8));
    }

    private static String derive(String password, String salt, int iterations) {
        try {
            return HexFormat.of()
                    .formatHex(SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                            .generateSecret(
                                    new PBEKeySpec(password.toCharArray(), salt.getBytes(UTF_8), iterations, HASH_BITS))
                            .getEncoded());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
