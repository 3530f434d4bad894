package dev.daybook.adapters.spreadsheet;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.TextLimit;
import dev.daybook.planner.type.ValueException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file. Bytes that its encoding does not allow, and broken quotes, are faults. */
final class CsvRows implements RowSource {
    /** The library's buffer holds a field and the block that it reads next. */
    private static final int READ_AHEAD = 1 << 16;

    private final CsvSection section;
    private final Reader text;
    private final RowHandler handler;
    private final Iterator<Row> rows;

    CsvRows(CsvSection section, Reader text) {
        this.section = section;
        this.text = text;
        this.handler = new RowHandler(section.spaced());
        this.rows = CsvReader.builder()
                .fieldSeparator(section.delimiter())
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(section.spaced())
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(Limits.LONGEST_TEXT + READ_AHEAD)
                .build(handler, text)
                .iterator();
    }

    @Override
    public @Nullable Row next() throws IOException {
        try {
            return rows.hasNext() ? rows.next() : null;
        } catch (UncheckedIOException e) {
            throw section.text().explain(requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            throw new MalformedException(fault(Throwables.getRootCause(e)), e);
        }
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private Fault fault(Throwable cause) {
        if (cause instanceof VirtualMachineError exhausted) {
            throw exhausted;
        }
        String place = section.place(handler.line) + ": ";
        String reason = String.valueOf(cause.getMessage());
        if (cause instanceof ValueException limit) {
            return Fault.of(limit.code(), place + reason);
        } else if (reason.contains("maximum buffer size")) {
            return Fault.of(ErrorCode.LIMIT_EXCEEDED, place + Limits.TEXT_TOO_LONG)
                    .withHint("a quote that is never closed can cause this");
        }
        // The library counts lines from the start of the section.
        return Fault.of(ErrorCode.BAD_DATA, place + reason.replaceAll(" ?\\(record starting at line \\d+\\)", ""))
                .withHint("a value in double quotes ends with one, and a quote inside it is doubled");
    }

    /** The text is not CSV under this delimiter, though it may be under another. */
    static final class MalformedException extends DaybookException {
        MalformedException(Fault fault, Throwable cause) {
            super(List.of(fault), cause);
        }
    }

    /** The library's own handlers do not tell an empty field from {@code ""}. */
    private static final class RowHandler extends CsvCallbackHandler<Row> {
        private final boolean spaced;
        private @Nullable String[] cells = {};
        private int count;
        private boolean isBlank;
        private long line = 1;

        RowHandler(boolean spaced) {
            this.spaced = spaced;
        }

        @Override
        protected void beginRecord(long startingLine) {
            line = startingLine;
            cells = new String[Math.max(1, count)];
            count = 0;
            isBlank = true;
        }

        @Override
        protected void addField(char[] buffer, int offset, int length, boolean quoted) {
            if (count == cells.length) {
                grow();
            }
            int padding = spaced && !quoted && count > 0 && length > 0 && buffer[offset] == ' ' ? 1 : 0;
            String cell = length == padding && !quoted ? null : new String(buffer, offset + padding, length - padding);
            if (cell != null && !TextLimit.allows(cell)) {
                throw new ValueException(ErrorCode.LIMIT_EXCEEDED, Limits.TEXT_TOO_LONG);
            }
            cells[count++] = cell;
            // Spaces in quotes were meant as a value.
            isBlank = isBlank && !quoted && (cell == null || cell.isBlank());
        }

        private void grow() {
            if (count >= Limits.MOST_CELLS) {
                throw new ValueException(
                        ErrorCode.LIMIT_EXCEEDED, "the row has more than " + Limits.MOST_CELLS + " fields");
            }
            cells = Arrays.copyOf(cells, Math.min(Limits.MOST_CELLS, count * 2));
        }

        @Override
        protected @Nullable Row buildRecord() {
            return isBlank ? null : new Row(line, count == cells.length ? cells : Arrays.copyOf(cells, count), null);
        }

        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return count;
        }

        @Override
        protected void setComment(char[] buffer, int offset, int length) {
            throw new IllegalStateException("comments are not enabled");
        }

        @Override
        protected void setEmpty() {
            count = 0;
        }
    }
}
