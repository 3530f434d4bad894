package dev.daybook.adapters.parquet;

import dev.daybook.adapters.io.StampedFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/** A buffer over part of a file, moved by positional reads. Failures of the system are {@link UncheckedIOException}. */
final class FileWindow {
    /** Usually enough to bring in the next page's header with this page. */
    private static final int READ_AHEAD = 2048;

    private final StampedFile file;
    private final long end;
    private byte[] data = {};
    private long start;
    private int length;

    /** Nothing at or beyond {@code end} can be read. */
    FileWindow(StampedFile file, long end) {
        this.file = file;
        this.end = end;
    }

    /** Valid until the next {@link #load}. */
    byte[] data() {
        return data;
    }

    /** Brings in the given bytes of the file, and returns where they start in {@link #data}. */
    int load(long position, int count) {
        UnreadableException.check(
                position >= 0 && count >= 0 && count <= end - position, "a page is damaged or cut short");
        if (position < start || position + count > start + length) {
            fill(position, Math.toIntExact(Math.min((long) count + READ_AHEAD, end - position)));
        }
        return (int) (position - start);
    }

    /** The given bytes, until the next {@link #load}. */
    InputStream stream(long position, int count) {
        int at = load(position, count);
        return new ByteArrayInputStream(data, at, count);
    }

    private void fill(long position, int count) {
        if (data.length < count) {
            data = new byte[Math.max(count, count + count / 8)];
        }
        ByteBuffer target = ByteBuffer.wrap(data, 0, count);
        try {
            while (target.hasRemaining()) {
                int read = file.read(target, position + target.position());
                UnreadableException.check(read >= 0, "the file was cut short while it was being read");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        start = position;
        length = count;
    }
}
