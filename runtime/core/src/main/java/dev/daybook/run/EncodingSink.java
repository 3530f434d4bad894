package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Worker;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.SystemFaults;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileLockInterruptionException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Encodes an output's rows on the workers, and appends them in order to something that is not yet in place. */
abstract class EncodingSink implements Operator {
    /** What an encoded value is taken to hold in memory. */
    private static final int BYTES_PER_VALUE = 3;

    private final Site site;
    private final String name;
    private final int width;
    private final LongAdder rows = new LongAdder();
    private @Nullable FileEncoder encoder;

    EncodingSink(Site site, String name, int width) {
        this.site = site;
        this.name = name;
        this.width = width;
    }

    abstract FileEncoder start() throws IOException;

    /** Called in order, after each segment. */
    void appended(long count) throws IOException {}

    abstract void putInPlace() throws IOException;

    /** Removes whatever is still staged. */
    abstract void close();

    /** To be called before the first row. */
    final void begin() {
        writing(() -> encoder = start());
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
                count * width * BYTES_PER_VALUE,
                () -> writing(() -> {
                    segment.append();
                    appended(count);
                }));
    }

    /** Completes the output and puts it in place. Returns the number of its rows. */
    final long publish() {
        writing(() -> {
            requireNonNull(encoder).finish();
            putInPlace();
        });
        return rows.sum();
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
            throw site.adopt(SystemFaults.writing(name, e));
        } catch (DaybookException e) {
            throw site.adopt(e);
        }
    }
}
