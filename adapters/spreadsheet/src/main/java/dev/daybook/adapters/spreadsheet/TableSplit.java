package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;

/** One section of a table. All sections share the columns' notations, so a cell means the same in any of them. */
record TableSplit(Table table, int section, List<Notation> columns) implements Split {
    @Override
    public OptionalLong rowCount() {
        return OptionalLong.empty();
    }

    @Override
    public long byteSize() {
        return table.sections().get(section).byteSize();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public SplitReader open(int[] wanted) throws IOException {
        return new TableReader(this);
    }

    @Override
    public String toString() {
        return table.name();
    }
}
