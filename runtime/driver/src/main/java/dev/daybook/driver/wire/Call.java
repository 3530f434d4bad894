package dev.daybook.driver.wire;

import org.jspecify.annotations.Nullable;

/**
 * The JSON body of a request to {@link #PATH}. The answer is a series of {@link WireFrame}s.
 *
 * @param connection the id of an open Avatica connection of the same user
 * @param statement an id that the client chooses, by which it can cancel the query
 * @param query null for {@link Action#CANCEL}
 */
public record Call(
        Action action,
        String connection,
        int statement,
        @Nullable QueryRequest query) {
    /** The last part is the version of the protocol. */
    public static final String PATH = "/daybook/1";

    /** What the server is to do. */
    public enum Action {
        /** Answered by the signature alone. */
        DESCRIBE,
        /** Answered by the signature and then the rows. */
        EXECUTE,
        CANCEL
    }
}
