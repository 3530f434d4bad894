package dev.daybook.adapters.io;

import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * An open file that yields only the bytes that it had when it was stamped. A file that is rewritten in place changes
 * under its open readers, so each read is followed by a look at the stamp.
 */
public final class StampedFile implements Closeable {
    private final Path path;
    private final FileStamp stamp;
    private final FileChannel channel;

    public StampedFile(Path path, FileStamp stamp) throws IOException {
        this.path = path;
        this.stamp = stamp;
        this.channel = FileChannel.open(path);
    }

    /** Returns the number of bytes read, or -1 at the end of the file. */
    public int read(ByteBuffer target, long position) throws IOException {
        int count = channel.read(target, position);
        stamp.check(path);
        return count;
    }

    /** The whole file. Closing the stream closes this. */
    public InputStream stream() {
        return new FilterInputStream(Channels.newInputStream(channel)) {
            @Override
            public int read() throws IOException {
                return checked(in.read());
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                return checked(in.read(target, offset, length));
            }

            @Override
            public long skip(long count) throws IOException {
                long skipped = in.skip(count);
                stamp.check(path);
                return skipped;
            }

            private int checked(int result) throws IOException {
                stamp.check(path);
                return result;
            }
        };
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
