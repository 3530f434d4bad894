package dev.daybook.run;

import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.engine.flow.Task;
import dev.daybook.planner.type.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes an output's rows to a staged file, and then puts that in the destination's place. */
final class FileSink extends EncodingSink {
    private final Destination destination;
    private final List<Column> columns;
    private final boolean dryRun;
    private final @Nullable OwnedCopy copy;
    private @Nullable StagedFile file;
    private long unsyncedRows;

    /** With {@code dryRun}, the destination is not written. The copy, if any, gets the bytes either way. */
    FileSink(Destination destination, List<Column> columns, boolean dryRun, @Nullable OwnedCopy copy) {
        super(destination.site(), destination.name());
        this.copy = copy;
        this.destination = destination;
        this.columns = columns;
        this.dryRun = dryRun;
    }

    @Override
    FileEncoder start() throws IOException {
        StagedFile.refuseFolder(destination.path());
        StagedFile staged = dryRun ? null : StagedFile.create(destination.path());
        file = staged;
        OutputStream out = staged == null ? OutputStream.nullOutputStream() : staged.stream();
        return destination.writer().create(copy == null ? out : copy.beside(out), columns, destination.options());
    }

    @Override
    void appended(long count) throws IOException {
        unsyncedRows += count;
        if (unsyncedRows < Task.MIN_ROWS) {
            return;
        }
        unsyncedRows = 0;
        if (file != null) {
            file.startSync();
        }
        if (copy != null) {
            copy.startSync();
        }
    }

    @Override
    void putInPlace() throws IOException {
        if (file != null) {
            file.publish();
        }
    }

    @Override
    void close() {
        StagedFile.discard(file);
    }
}
