package dev.daybook.adapters.parquet;

import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.DataLoader;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.Options;
import dev.daybook.adapters.io.Split;
import dev.daybook.planner.type.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.RowGroup;

/** Reads Parquet files, a split for each row group. */
public final class ParquetLoader implements DataLoader {
    @Override
    public List<String> endings() {
        return List.of(".parquet");
    }

    @Override
    public boolean isSelfDescribing() {
        return true;
    }

    @Override
    public DataFile open(LoadRequest request) throws IOException {
        Options.checkKnown(request.options(), List.of(), request.name());
        Footer footer = Footer.read(request.path(), request.name());
        List<Column> columns = new ArrayList<>();
        for (FileColumn column : footer.columns()) {
            columns.add(new Column(column.name(), column.type()));
        }
        List<Split> splits = new ArrayList<>();
        long firstRow = 0;
        for (RowGroup group : footer.metadata().getRow_groups()) {
            splits.add(new RowGroupSplit(footer, group, firstRow));
            firstRow += group.getNum_rows();
        }
        return new DataFile(List.copyOf(columns), List.copyOf(splits));
    }
}
