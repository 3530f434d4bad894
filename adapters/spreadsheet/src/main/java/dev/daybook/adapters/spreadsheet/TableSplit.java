package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import java.io.IOException;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * All the rows under a header. They are one split, as only reading from the top shows where a row starts.
 *
 * @param name the file as messages call it
 * @param footerRows as in {@link ReadOptions}
 */
record TableSplit(
        String name,
        long byteSize,
        RowSource.Opener file,
        Header header,
        CellParser parser,
        @Nullable Integer footerRows)
        implements Split {
    @Override
    public OptionalLong rowCount() {
        return OptionalLong.empty();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public SplitReader open(int[] columns) throws IOException {
        return new TableReader(this, file.open());
    }

    @Override
    public String toString() {
        return name;
    }
}
