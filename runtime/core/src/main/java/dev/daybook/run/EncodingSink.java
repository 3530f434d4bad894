package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import dev.daybook.adapters.io.FileEncoder;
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
import org.jspecify.annotations.Nullable;

/** Encodes an output's rows on the workers, and appends them in order to something that is not yet in place. */
abstract class EncodingSink implements Operator {
    private final Site site;
    private final String name;

    private final LongAdder rows = new LongAdder();
    private @Nullable FileEncoder encoder;

    EncodingSink(Site site, String name) {
        this.site = site;
        this.name = name;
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
        return new SegmentReceiver(worker, this);
    }

    /** Asked for only once a row has come, since the sink of a tree that has already failed was never begun. */
    final FileEncoder encoder() {
        return requireNonNull(encoder);
    }

    /** Called in row order, one segment at a time. */
    final void append(FileEncoder.Segment segment, long count) throws IOException {
        rows.add(count);
        segment.append();
        appended(count);
    }

    /** Completes the output and puts it in place. Returns the number of its rows. */
    final long publish() {
        writing(() -> {
            requireNonNull(encoder).finish();
            putInPlace();
        });
        return rows.sum();
    }

    interface Writing {
        void run() throws IOException;
    }

    /** Reports a failure of the work as the output's. */
    final void writing(Writing work) {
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
