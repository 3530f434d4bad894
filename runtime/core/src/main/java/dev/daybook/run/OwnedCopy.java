package dev.daybook.run;

import dev.daybook.planner.error.SystemFaults;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The file of a slice, which gets the same bytes as an output's own Parquet file if it has one. A failure is kept until
 * {@link #publish}, so that it does not spoil the destination.
 */
final class OwnedCopy {
    private final @Nullable Path path;
    private final String name;
    private @Nullable StagedFile file;
    private @Nullable IOException failure;

    private interface Step {
        void apply(StagedFile staged) throws IOException;
    }

    /** With no path, the bytes are dropped. */
    OwnedCopy(@Nullable Path path, String name) {
        this.path = path;
        this.name = name;
    }

    boolean isKept() {
        return path != null;
    }

    /** Starts the file, and returns a stream that writes to both it and {@code other}. */
    OutputStream beside(OutputStream other) {
        try {
            file = path == null ? null : StagedFile.create(path);
        } catch (IOException e) {
            failure = e;
        }
        return new FilterOutputStream(other) {
            @Override
            public void write(int value) throws IOException {
                other.write(value);
                attempt(staged -> staged.stream().write(value));
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                other.write(bytes, offset, length);
                attempt(staged -> staged.stream().write(bytes, offset, length));
            }
        };
    }

    void startSync() {
        attempt(StagedFile::startSync);
    }

    /** When it returns, the file and its name are on disk. */
    void publish() {
        attempt(StagedFile::publish);
        if (failure != null) {
            throw SystemFaults.writing(name, failure);
        }
    }

    private void attempt(Step step) {
        try {
            if (file != null && failure == null) {
                step.apply(file);
            }
        } catch (IOException e) {
            failure = e;
        }
    }

    void close() {
        StagedFile.discard(file);
    }
}
