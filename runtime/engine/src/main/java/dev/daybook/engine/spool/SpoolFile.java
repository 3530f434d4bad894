package dev.daybook.engine.spool;

import static java.util.Objects.requireNonNull;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.SystemFaults;
import dev.daybook.planner.type.Column;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One worker's temporary file of batches. It has no name once it is open, so even a killed run leaves nothing. */
final class SpoolFile {
    private final List<Column> columns;
    private final FileChannel channel;
    private long end;

    SpoolFile(List<Column> columns) {
        this.columns = columns;
        try {
            channel = FileChannel.open(
                    Files.createTempFile("daybook", ".spool"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Only the newest section may be written to. */
    Section newSection() {
        return new Section();
    }

    /** Consecutive batches, which share their dictionaries. */
    final class Section {
        private final long start = end;
        private final List<Integer> lengths = new ArrayList<>();
        private @Nullable BatchWriter writer = new BatchWriter(columns.size());

        void write(Batch batch) {
            ByteBuffer bytes = requireNonNull(writer).write(batch);
            lengths.add(bytes.remaining());
            try {
                while (bytes.hasRemaining()) {
                    end += channel.write(bytes, end);
                }
            } catch (IOException e) {
                throw failure(e);
            }
        }

        void seal() {
            writer = null;
        }

        void read(Consumer<Batch> consumer, BooleanSupplier wanted) {
            BatchReader reader = new BatchReader(columns.size());
            ByteBuffer bytes = ByteBuffer.allocate(Collections.max(lengths)).order(ByteOrder.nativeOrder());
            long position = start;
            for (int i = 0; i < lengths.size() && wanted.getAsBoolean(); i++) {
                fill(bytes.clear().limit(lengths.get(i)), position);
                position += lengths.get(i);
                consumer.accept(reader.read(bytes.flip()));
            }
        }
    }

    private void fill(ByteBuffer bytes, long position) {
        try {
            while (bytes.hasRemaining()) {
                if (channel.read(bytes, position + bytes.position()) < 0) {
                    throw new EOFException("it was cut short");
                }
            }
        } catch (IOException e) {
            throw SystemFaults.reading(name(), e);
        }
    }

    void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static DaybookException failure(IOException cause) {
        return SystemFaults.writing(name(), cause);
    }

    private static String name() {
        return "a temporary file in " + System.getProperty("java.io.tmpdir");
    }
}
