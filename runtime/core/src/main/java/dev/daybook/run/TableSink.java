package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closeables;
import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.io.TableWriter;
import dev.daybook.planner.type.Column;
import dev.daybook.source.Formats;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers an output's rows, and replaces the run's periods in a table with them. */
final class TableSink extends EncodingSink {
    private final TableDestination destination;
    private final List<Column> columns;
    private final boolean dryRun;
    private @Nullable TableWriter writer;

    TableSink(TableDestination destination, List<Column> columns, boolean dryRun) {
        super(destination.site(), destination.table().name());
        this.destination = destination;
        this.columns = columns;
        this.dryRun = dryRun;
    }

    @Override
    FileEncoder start() throws IOException {
        TableWriter started = Formats.databases().writer(destination.table(), columns);
        writer = started;
        return started;
    }

    @Override
    void putInPlace() throws IOException {
        if (!dryRun) {
            requireNonNull(writer).replace(destination.periods(), destination.straddling());
        }
    }

    @Override
    void close() {
        try {
            Closeables.close(writer, true);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
