package dev.daybook.driver.wire;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** One part of an answer: on the wire a byte for its kind, its length in four, and the payload. */
public record WireFrame(Kind kind, byte[] payload) {
    private static final int HEADER_BYTES = 1 + Integer.BYTES;

    /** An answer that stops before {@link #END} or {@link #ERROR} has been cut short. */
    public enum Kind {
        /** Avatica's {@code Signature}, as JSON. */
        SIGNATURE('S'),
        /** A chunk, as {@link WireEncoder} writes it. */
        ROWS('R'),
        /** The same, and the answer ends. */
        LAST_ROWS('L'),
        END('E'),
        /** Nothing: the server writes it to learn whether its client is still there. */
        PULSE('.'),
        /** Avatica's {@code ErrorResponse}, as JSON. */
        ERROR('!');

        private final char tag;

        Kind(char tag) {
            this.tag = tag;
        }
    }

    /** The next frame that is not a pulse. */
    public static WireFrame read(DataInputStream in) throws IOException {
        WireFrame frame = readAny(in);
        while (frame.kind == Kind.PULSE) {
            frame = readAny(in);
        }
        return frame;
    }

    private static WireFrame readAny(DataInputStream in) throws IOException {
        byte tag = in.readByte();
        int length = in.readInt();
        for (Kind kind : Kind.values()) {
            if (kind.tag == tag && length >= 0) {
                byte[] payload = new byte[length];
                in.readFully(payload);
                return new WireFrame(kind, payload);
            }
        }
        throw new IOException("the answer is not that of a Daybook server");
    }

    /** The frames as they are sent, one after another. */
    public static ByteBuffer join(List<WireFrame> frames) {
        ByteBuffer bytes = ByteBuffer.allocate(frames.stream()
                .mapToInt(frame -> HEADER_BYTES + frame.payload.length)
                .sum());
        frames.forEach(frame ->
                bytes.put((byte) frame.kind.tag).putInt(frame.payload.length).put(frame.payload));
        return bytes.flip();
    }
}
