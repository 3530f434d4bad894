package dev.daybook.adapters.spreadsheet;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.planner.type.Column;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** A CSV file being written. A segment is a run of finished lines. */
final class CsvEncoder implements FileEncoder {
    private static final int FULL_BYTES = 1 << 20;

    /** Without quotes, an empty text would read as NULL, and a row of spaces as a blank one. */
    private static final QuoteStrategy QUOTE_BLANKS = new QuoteStrategy() {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            return value.isBlank();
        }
    };

    private final OutputStream out;
    private final List<Column> columns;
    private final boolean escapeFormulas;
    private final boolean gzipped;
    private final int markedColumn;

    CsvEncoder(OutputStream out, List<Column> columns, boolean escapeFormulas, boolean gzipped) throws IOException {
        this.gzipped = gzipped;
        this.markedColumn = NullRows.markedColumn(columns);
        this.out = out;
        this.columns = columns;
        this.escapeFormulas = escapeFormulas;
        Lines header = new Lines();
        header.writer.writeRecord(columns.stream()
                .map(column -> escapeFormulas ? Formulas.escape(column.name()) : column.name())
                .toList());
        header.seal().append();
    }

    @Override
    public SegmentEncoder newSegmentEncoder() {
        return new Lines();
    }

    @Override
    public void finish() throws IOException {
        out.flush();
    }

    /** A gzip file may be a series of members, so each worker compresses its own. */
    private static byte[] compressed(ByteArrayOutputStream lines) throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(member, 1 << 16)) {
            lines.writeTo(gzip);
        }
        return member.toByteArray();
    }

    private final class Lines implements SegmentEncoder {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final CsvWriter writer =
                CsvWriter.builder().quoteStrategy(QUOTE_BLANKS).build(bytes);
        private final List<CellFormatter> formatters = columns.stream()
                .map(column -> new CellFormatter(column.type(), escapeFormulas))
                .toList();

        @Override
        public void add(Batch batch) {
            @Nullable String[][] cells = new String[formatters.size()][];
            Arrays.setAll(cells, column -> formatters.get(column).format(batch.column(column)));
            @Nullable String[] line = new String[cells.length];
            for (int row = 0; row < batch.size(); row++) {
                boolean isEmpty = true;
                for (int column = 0; column < line.length; column++) {
                    line[column] = cells[column][row];
                    isEmpty &= line[column] == null;
                }
                if (isEmpty) {
                    line[markedColumn] = "";
                }
                writer.writeRecord(line);
            }
        }

        @Override
        public boolean isFull() {
            return bytes.size() >= FULL_BYTES;
        }

        @Override
        public Segment seal() throws IOException {
            writer.flush();
            byte[] sealed = gzipped ? compressed(bytes) : bytes.toByteArray();
            bytes.reset();
            return () -> out.write(sealed);
        }
    }
}
