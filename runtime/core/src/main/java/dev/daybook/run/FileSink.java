package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Task;
import dev.daybook.engine.flow.Worker;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.SystemFaults;
import dev.daybook.planner.type.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileLockInterruptionException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Encodes an output's rows on the workers, and appends them to its staged file in order. */
final class FileSink implements Operator {
    /** What an encoded value is taken to hold in memory. */
    private static final int BYTES_PER_VALUE = 3;

    private final Destination destination;
    private final List<Column> columns;
    private final boolean dryRun;
    private final @Nullable OwnedCopy copy;
    private final LongAdder rows = new LongAdder();
    private @Nullable StagedFile file;
    private @Nullable FileEncoder encoder;

    /** With {@code dryRun}, the destination is not written. The copy, if any, gets the bytes either way. */
    FileSink(Destination destination, List<Column> columns, boolean dryRun, @Nullable OwnedCopy copy) {
        this.copy = copy;
        this.destination = destination;
        this.columns = columns;
        this.dryRun = dryRun;
    }

    /** To be called before the first row. */
    void begin() {
        writing(() -> {
            StagedFile staged = dryRun ? null : StagedFile.create(destination.path());
            file = staged;
            OutputStream out = staged == null ? OutputStream.nullOutputStream() : staged.stream();
            encoder =
                    destination.writer().create(copy == null ? out : copy.beside(out), columns, destination.options());
        });
    }

    @Override
    public Receiver open(Worker worker) {
        // A later tree's sink is opened as part of its chain, even when that tree has already failed.
        return new Receiver() {
            private final Supplier<FileEncoder.SegmentEncoder> segments =
                    Suppliers.memoize(() -> requireNonNull(encoder).newSegmentEncoder());
            private long unsealed;
            private boolean sealsAtTaskEnd;

            @Override
            public void accept(Batch batch) {
                if (!sealsAtTaskEnd) {
                    sealsAtTaskEnd = true;
                    worker.atTaskEnd(() -> {
                        sealsAtTaskEnd = false;
                        seal();
                    });
                }
                writing(() -> segments.get().add(batch));
                unsealed += batch.size();
                if (segments.get().isFull()) {
                    seal();
                }
            }

            private void seal() {
                if (unsealed > 0) {
                    writing(() -> append(worker, segments.get().seal(), unsealed));
                    unsealed = 0;
                }
            }
        };
    }

    private void append(Worker worker, FileEncoder.Segment segment, long count) {
        rows.add(count);
        worker.inOrder(
                count * columns.size() * BYTES_PER_VALUE,
                () -> writing(() -> {
                    segment.append();
                    if (file != null && count >= Task.MIN_ROWS) {
                        file.startSync();
                    }
                    if (copy != null && count >= Task.MIN_ROWS) {
                        copy.startSync();
                    }
                }));
    }

    /** Completes the file and puts it in place. Returns the number of its rows. */
    long publish() {
        writing(() -> {
            requireNonNull(encoder).finish();
            if (file != null) {
                file.publish();
            }
        });
        return rows.sum();
    }

    /** Removes the staged file, if it is still there. */
    void close() {
        StagedFile.discard(file);
    }

    private interface Writing {
        void run() throws IOException;
    }

    private void writing(Writing work) {
        try {
            work.run();
        } catch (ClosedByInterruptException | FileLockInterruptionException e) {
            throw new CancellationException();
        } catch (IOException e) {
            throw destination.site().adopt(SystemFaults.writing(destination.name(), e));
        } catch (DaybookException e) {
            throw destination.site().adopt(e);
        }
    }
}
