package dev.daybook.adapters.spreadsheet;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file. Bytes that its encoding does not allow, and broken quotes, are faults. */
final class CsvRows implements RowSource {
    private static final int LONGEST_CELL = 64 << 20;
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final String name;
    private final Charset encoding;
    private final BufferedReader text;
    private final Iterator<Row> rows;
    private boolean started;

    /** In a spaced file, a space after a delimiter is no part of the value. */
    CsvRows(LoadRequest request, Charset encoding, String delimiter, boolean spaced) throws IOException {
        this.name = request.name();
        this.encoding = encoding;
        this.text = Files.newBufferedReader(request.path(), encoding);
        this.rows = CsvReader.builder()
                .fieldSeparator(delimiter)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(spaced)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(LONGEST_CELL)
                .build(new RowHandler(spaced), text)
                .iterator();
    }

    @Override
    public @Nullable Row next() throws IOException {
        try {
            return parseNext();
        } catch (CharacterCodingException e) {
            throw Fault.of(ErrorCode.BAD_DATA, name + ": the file is not " + encoding + " text")
                    .withHint("save it as UTF-8, or name its encoding, as in options: {encoding: windows-1252}")
                    .toException();
        } catch (CsvParseException e) {
            throw new MalformedException(Fault.of(ErrorCode.BAD_DATA, name + ": " + e.getMessage()), e);
        }
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private @Nullable Row parseNext() throws IOException {
        if (!started) {
            started = true;
            text.mark(1);
            if (text.read() != BYTE_ORDER_MARK) {
                text.reset();
            }
        }
        try {
            return rows.hasNext() ? rows.next() : null;
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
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
        private @Nullable String[] cells = new String[16];
        private int count;
        private long line;

        RowHandler(boolean spaced) {
            this.spaced = spaced;
        }

        @Override
        protected void beginRecord(long startingLine) {
            line = startingLine;
            count = 0;
        }

        @Override
        protected void addField(char[] buffer, int offset, int length, boolean quoted) {
            if (count == cells.length) {
                cells = Arrays.copyOf(cells, count * 2);
            }
            int padding = spaced && !quoted && count > 0 && length > 0 && buffer[offset] == ' ' ? 1 : 0;
            cells[count++] =
                    length == padding && !quoted ? null : new String(buffer, offset + padding, length - padding);
        }

        @Override
        protected @Nullable Row buildRecord() {
            Row row = new Row(line, Arrays.copyOf(cells, count));
            return row.isBlank() ? null : row;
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
