package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ValueException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds a batch of a table's rows as text, and gives types to the cells that are asked for. */
final class TableReader implements SplitReader {
    /** Ends a batch of very long rows early. */
    private static final int BATCH_CHARACTERS = 1 << 22;

    private final TableSplit table;
    private final RowSource source;
    private final int footerRows;
    private final List<Row> batch = new ArrayList<>();

    /** Rows are held back until enough follow to show that they are neither in the footer nor last. */
    private final Deque<Row> ahead = new ArrayDeque<>();

    TableReader(TableSplit table, RowSource source) {
        this.table = table;
        this.source = source;
        this.footerRows = Objects.requireNonNullElse(table.footerRows(), 0);
    }

    @Override
    public int next() throws IOException {
        batch.clear();
        for (long characters = 0; batch.size() < Batch.TARGET_SIZE && characters < BATCH_CHARACTERS && hasRow(); ) {
            Row row = ahead.remove();
            check(row);
            batch.add(row);
            characters += row.characters();
        }
        return batch.size();
    }

    @Override
    public Vector read(int index, int @Nullable [] rows) {
        Header.Match match = table.header().found().get(index);
        Column column = match.column();
        int position = match.positions().get(0);
        int count = rows == null ? batch.size() : rows.length;
        VectorBuilder values = new VectorBuilder(column.type(), count);
        for (int i = 0; i < count; i++) {
            Row row = batch.get(rows == null ? i : rows[i]);
            try {
                table.parser().add(row.cells()[position], column.type(), values);
            } catch (ValueException e) {
                throw fault(row, ", column \"" + column.name() + "\": " + e.getMessage(), "");
            }
        }
        return values.build();
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private boolean hasRow() throws IOException {
        while (ahead.size() < footerRows + 2) {
            Row row = source.next();
            if (row == null) {
                break;
            } else if (isInTable(row)) {
                ahead.add(row);
            }
        }
        return ahead.size() > footerRows;
    }

    /** A line of spaces is a value only in a table of one column. */
    private boolean isInTable(Row row) {
        Row header = table.header().row();
        return row.line() > header.line() && (header.cells().length == 1 || !row.isWhiteSpace());
    }

    private void check(Row row) {
        @Nullable String[] names = table.header().row().cells();
        if (table.footerRows() == null && ahead.isEmpty() && row.isLabelledTotal()) {
            throw fault(
                    row,
                    ": the last row is labelled as a total",
                    "leave it out with options: {skip_footer: 1}, or read it as data with {skip_footer: 0}");
        } else if (row.cells().length != names.length) {
            throw fault(
                    row,
                    ": the row has " + row.cells().length + " fields, but the header has " + names.length,
                    "a value that holds the delimiter needs double quotes; rows below the table need the option skip_footer");
        } else if (Arrays.equals(row.cells(), names) && names.length > 1) {
            throw fault(row, ": the header is repeated", "remove the line, or keep each export in a file of its own");
        }
    }

    private DaybookException fault(Row row, String detail, String hint) {
        return Fault.of(ErrorCode.BAD_DATA, table.name() + ", line " + row.line() + detail)
                .withHint(hint)
                .toException();
    }
}
