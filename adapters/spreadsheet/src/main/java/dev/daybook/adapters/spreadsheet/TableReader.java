package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.SplitReader;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ValueException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds a batch of a table's rows as text, and gives types to the cells that are asked for. */
final class TableReader implements SplitReader {
    /** Ends a batch of very long rows early. */
    private static final int BATCH_CHARACTERS = 1 << 22;

    /** Each column is a pass over the batch, so its cells should stay in the processor's cache. */
    private static final int CACHED_CHARACTERS = 1 << 16;

    private static final int FEWEST_ROWS = 512;

    private final TableSplit split;
    private final TableRows source;
    private final List<CellParser> parsers;
    private final List<Row> batch = new ArrayList<>();

    TableReader(TableSplit split) throws IOException {
        this.split = split;
        boolean onlyText = split.columns().stream().map(Notation::column).allMatch(NullRows::holdsEmptyText);
        this.parsers = split.columns().stream()
                .map(notation -> new CellParser(notation, split.table().options(), onlyText))
                .toList();
        this.source = new TableRows(split.table(), split.section());
    }

    @Override
    public int next() throws IOException {
        batch.clear();
        long characters = 0;
        for (Row row; hasRoom(characters) && (row = source.next()) != null; ) {
            batch.add(row);
            characters += row.characters();
        }
        return batch.size();
    }

    @Override
    public Vector read(int index, int @Nullable [] rows) {
        Column column = split.columns().get(index).column();
        CellParser parser = parsers.get(index);
        int count = rows == null ? batch.size() : rows.length;
        VectorBuilder values = new VectorBuilder(column.type(), count);
        for (int i = 0; i < count; i++) {
            Row row = batch.get(rows == null ? i : rows[i]);
            try {
                parser.add(row, values);
            } catch (ValueException e) {
                String place = split.table().sections().get(split.section()).place(row.line());
                throw Fault.of(ErrorCode.BAD_DATA, place + ", column \"" + column.name() + "\": " + e.getMessage())
                        .toException();
            }
        }
        return values.build();
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private boolean hasRoom(long characters) {
        return batch.size() < Batch.TARGET_SIZE
                && characters < (batch.size() < FEWEST_ROWS ? BATCH_CHARACTERS : CACHED_CHARACTERS);
    }
}
