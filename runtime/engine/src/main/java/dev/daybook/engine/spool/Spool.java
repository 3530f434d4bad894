package dev.daybook.engine.spool;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Source;
import dev.daybook.engine.flow.Task;
import dev.daybook.engine.flow.Worker;
import dev.daybook.engine.sort.RowStore;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Takes rows, and later yields them again in the same order. Past a few megabytes, they wait in temporary files. */
public final class Spool implements Operator, Source, AutoCloseable {
    private static final long MEMORY_BYTES = 16L << 20;
    private static final int BYTES_PER_VALUE = 16;

    private final List<Column> columns;
    private final List<Chapter> chapters = new ArrayList<>();
    private final Queue<SpoolFile> files = new ConcurrentLinkedQueue<>();
    private final AtomicLong bytesInMemory = new AtomicLong();

    /** What one task delivered: its first batches in memory, and the rest in a file. */
    private static final class Chapter {
        private final List<Batch> held = new ArrayList<>();
        private SpoolFile.@Nullable Section spilled;
        private long rows;

        void replay(Worker worker, Receiver receiver) {
            held.forEach(receiver::accept);
            held.clear();
            if (spilled != null) {
                spilled.read(receiver::accept, worker::isWanted);
            }
        }
    }

    public Spool(List<Column> columns) {
        this.columns = columns;
    }

    @Override
    public Receiver open(Worker worker) {
        return new Receiver() {
            private @Nullable SpoolFile file;
            private @Nullable Chapter current;

            @Override
            public void accept(Batch batch) {
                Chapter chapter = current == null ? begin() : current;
                chapter.rows += batch.size();
                if (chapter.spilled == null
                        && bytesInMemory.addAndGet((long) batch.size() * columns.size() * BYTES_PER_VALUE)
                                <= MEMORY_BYTES) {
                    chapter.held.add(RowStore.detached(batch));
                    return;
                }
                if (file == null) {
                    file = new SpoolFile(columns);
                    files.add(file);
                }
                if (chapter.spilled == null) {
                    chapter.spilled = file.newSection();
                }
                chapter.spilled.write(batch);
            }

            private Chapter begin() {
                Chapter chapter = new Chapter();
                current = chapter;
                worker.atTaskEnd(() -> {
                    current = null;
                    if (chapter.spilled != null) {
                        chapter.spilled.seal();
                    }
                    worker.inOrder(0, () -> chapters.add(chapter));
                });
                return chapter;
            }
        };
    }

    @Override
    public List<Task> tasks(int workers) {
        return Task.grouping(
                chapters,
                chapter -> chapter.rows,
                workers,
                (own, worker, receiver) -> own.forEach(chapter -> chapter.replay(worker, receiver)));
    }

    @Override
    public void close() {
        files.forEach(SpoolFile::close);
    }
}
