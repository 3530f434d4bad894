package dev.daybook.adapters.spreadsheet;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** A workbook being written. A value that no cell of its own kind would hold exactly is written as text. */
final class ExcelEncoder implements FileEncoder {
    private static final int NUMBER_DIGITS = 15;
    private static final int LONGEST_TEXT = 32_767;
    private static final int NARROWEST = 12;
    private static final int WIDE = 20;
    private static final double MILLIS_PER_DAY = 86_400_000;
    private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);

    /** Spreadsheets disagree about the days before this one. */
    private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);

    private final List<Column> columns;
    private final Workbook workbook;
    private final Worksheet sheet;
    private final int markedColumn;

    /** Counted as rows arrive, so that too many fail before a full sheet has been written in vain. */
    private final AtomicLong received = new AtomicLong();

    private int nextRow = 1;

    ExcelEncoder(OutputStream out, List<Column> columns, String sheetName) {
        this.columns = columns;
        this.workbook = new Workbook(out, "Daybook", null);
        this.sheet = workbook.newWorksheet(sheetName);
        this.markedColumn = NullRows.markedColumn(columns);
        sheet.freezePane(0, 1);
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            text(0, index, column.name());
            sheet.style(0, index).bold().set();
            int usual = column.type().kind() == ColumnType.Kind.DATE ? NARROWEST : WIDE;
            sheet.width(index, Ints.constrainToRange(column.name().length() + 2, usual, Worksheet.MAX_COL_WIDTH));
        }
    }

    @Override
    public SegmentEncoder newSegmentEncoder() {
        return new SegmentEncoder() {
            private final List<Batch> batches = new ArrayList<>();

            @Override
            public void add(Batch batch) {
                if (received.addAndGet(batch.size()) >= Worksheet.MAX_ROWS) {
                    throw unfit("has more than the 1,048,575 rows that fit in a sheet under a header");
                }
                batches.add(batch);
            }

            @Override
            public boolean isFull() {
                return !batches.isEmpty();
            }

            @Override
            public Segment seal() {
                List<Batch> sealed = List.copyOf(batches);
                batches.clear();
                return () -> {
                    for (Batch batch : sealed) {
                        append(batch);
                    }
                };
            }
        };
    }

    @Override
    public void finish() throws IOException {
        workbook.finish();
    }

    private void append(Batch batch) throws IOException {
        for (int row = 0; row < batch.size(); row++) {
            boolean isEmpty = true;
            for (int column = 0; column < columns.size(); column++) {
                Object value =
                        Boxing.get(batch.column(column), columns.get(column).type(), row);
                if (value != null) {
                    isEmpty = false;
                    cell(nextRow + row, column, value);
                }
            }
            if (isEmpty) {
                text(nextRow + row, markedColumn, "");
            }
        }
        for (int column = 0; column < columns.size(); column++) {
            String format = format(columns.get(column).type());
            // A row that ends after a blank first cell is read as a blank row, and a style gives it a last cell.
            if (format != null || column == columns.size() - 1) {
                sheet.range(nextRow, column, nextRow + batch.size() - 1, column)
                        .style()
                        .format(requireNonNullElse(format, "General"))
                        .set();
            }
        }
        nextRow += batch.size();
        sheet.flush();
    }

    private void cell(int row, int column, Object value) {
        Number number = number(value);
        if (number != null) {
            sheet.value(row, column, number);
        } else if (value instanceof Boolean truth) {
            sheet.value(row, column, truth);
        } else {
            text(row, column, Values.format(value));
        }
    }

    private void text(int row, int column, String text) {
        if (text.length() > LONGEST_TEXT) {
            throw unfit("has a text in column \"" + columns.get(column).name()
                    + "\" that is longer than the 32,767 characters of a cell");
        } else if (text.strip().length() == text.length()) {
            sheet.inlineString(row, column, ExcelText.encode(text));
        } else {
            // The library asks to keep the spaces around a text only if it is shared.
            sheet.value(row, column, ExcelText.encode(text));
        }
    }

    /** What a cell would store for the value, if that is exact. */
    private static @Nullable Number number(Object value) {
        if (value instanceof Double number) {
            return Double.isFinite(number) ? number : null;
        } else if (value instanceof Long || value instanceof BigDecimal) {
            BigDecimal exact = Values.toDecimal(value).stripTrailingZeros();
            return exact.precision() - Math.min(0, exact.scale()) <= NUMBER_DIGITS
                    ? exact.setScale(Math.max(0, exact.scale()))
                    : null;
        } else if (value instanceof LocalDate date) {
            return date.isBefore(FIRST_DAY) || !Values.isInCalendar(date)
                    ? null
                    : Long.valueOf(ChronoUnit.DAYS.between(DAY_ZERO, date));
        } else if (value instanceof LocalTime time) {
            return time.equals(time.truncatedTo(ChronoUnit.MILLIS))
                    ? Double.valueOf(time.get(ChronoField.MILLI_OF_DAY) / MILLIS_PER_DAY)
                    : null;
        } else if (value instanceof LocalDateTime moment) {
            Number days = number(moment.toLocalDate());
            Number fraction = number(moment.toLocalTime());
            return days == null || fraction == null
                    ? null
                    : Double.valueOf(days.doubleValue() + fraction.doubleValue());
        }
        return null;
    }

    private static @Nullable String format(ColumnType type) {
        return switch (type.kind()) {
            case INTEGER -> "0";
            case DECIMAL -> type.scale() == 0 ? "#,##0" : "#,##0." + "0".repeat(Math.min(type.scale(), NUMBER_DIGITS));
            case DATE -> "yyyy-mm-dd";
            case TIME -> "hh:mm:ss";
            case TIMESTAMP -> "yyyy-mm-dd hh:mm:ss";
            default -> null;
        };
    }

    private static DaybookException unfit(String predicate) {
        return Fault.of(ErrorCode.WRITE_FAILED, "the output " + predicate)
                .withHint("write it as .csv or .parquet")
                .toException();
    }
}
