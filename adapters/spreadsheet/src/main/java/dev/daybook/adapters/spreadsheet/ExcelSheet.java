package dev.daybook.adapters.spreadsheet;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Supplier;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.jspecify.annotations.Nullable;

/** A sheet of a workbook, which can only be read from its top. */
record ExcelSheet(ExcelFile file, int index, String name, long byteSize) implements Section {
    @Override
    public RowSource open() {
        ReadableWorkbook workbook = file.workbook();
        ExcelCells cells = new ExcelCells(file.archive(), workbook.isDate1904());
        // Closing the workbook closes its streams.
        Supplier<Iterator<org.dhatim.fastexcel.reader.Row>> rows = Suppliers.memoize(() -> file.reading(
                () -> workbook.getSheet(index).orElseThrow().openStream().iterator()));
        return new RowSource() {
            private long line;

            @Override
            public @Nullable Row next() {
                return file.reading(this::nextFilled).orElse(null);
            }

            private Optional<Row> nextFilled() {
                while (rows.get().hasNext()) {
                    org.dhatim.fastexcel.reader.Row stored = rows.get().next();
                    // Rows need not state their numbers.
                    line = Math.max(line + 1, stored.getRowNum());
                    Row row = cells.row(line, stored);
                    if (!row.isBlank()) {
                        return Optional.of(row);
                    }
                }
                file.checkUnchanged();
                return Optional.empty();
            }

            @Override
            public void close() throws IOException {
                workbook.close();
            }
        };
    }

    @Override
    public String place(long line) {
        return file.name() + ", sheet \"" + name + "\", row " + line;
    }
}
