package dev.daybook.adapters.spreadsheet;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The rows of one section that belong to its table: below the header, above the footer, and of the right shape. */
final class TableRows implements RowSource {
    /** How many lines of notes below a total still leave it the last row. */
    private static final int MOST_NOTES = 5;

    private final Table table;
    private final int section;
    private final @Nullable String[] names;
    private final int footerRows;
    private RowSource source;
    private int sourceSection;

    /** Rows wait until enough follow to show that they are neither in the footer nor last. */
    private final Deque<Row> ahead = new ArrayDeque<>();

    /** How many of those are this section's. The others are only looked at. */
    private int own;

    TableRows(Table table, int section) throws IOException {
        this.table = table;
        this.section = section;
        this.names = table.header().cells();
        this.footerRows = requireNonNullElse(table.options().footerRows(), 0);
        this.source = table.sections().get(section).open();
        this.sourceSection = section;
    }

    @Override
    public @Nullable Row next() throws IOException {
        lookAhead();
        if (own == 0 || ahead.size() <= footerRows) {
            return null;
        }
        own--;
        Row row = ahead.remove();
        check(row);
        return row;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private void lookAhead() throws IOException {
        while (ahead.size() < footerRows + MOST_NOTES + 2) {
            Row row = source.next();
            if (row != null) {
                keep(row);
            } else if (own == 0 || sourceSection + 1 == table.sections().size()) {
                return;
            } else {
                source.close();
                source = table.sections().get(++sourceSection).open();
            }
        }
    }

    /** A lone cell of spaces is a value only in a table of one column. */
    private void keep(Row row) {
        boolean belowHeader = sourceSection > 0 || row.line() > table.header().line();
        Row fitted = row.fittedTo(names.length);
        if (belowHeader && (names.length == 1 || !row.isWhiteSpace()) && !fitted.isBlank()) {
            ahead.add(fitted);
            own += sourceSection == section ? 1 : 0;
        }
    }

    private void check(Row row) {
        if (table.options().footerRows() == null && onlyNotesFollow() && TotalLabels.isTotal(row)) {
            throw fault(
                    row,
                    "the last row is labelled as a total",
                    "leave it out with options: {skip_footer: " + (ahead.size() + 1)
                            + "}, or read it as data with {skip_footer: 0}");
        } else if (row.cells().length != names.length) {
            throw fault(
                    row,
                    "the row has " + row.cells().length + " fields, but the header has " + names.length,
                    "a value that holds the delimiter needs double quotes; rows below the table need the option skip_footer");
        } else if (names.length > 1 && Arrays.equals(row.cells(), names)) {
            throw fault(row, "the header is repeated", "remove the line, or keep each export in a file of its own");
        }
    }

    private boolean onlyNotesFollow() {
        return ahead.size() <= MOST_NOTES
                && ahead.stream()
                        .allMatch(row -> names.length > 1 && row.filled().size() == 1);
    }

    private DaybookException fault(Row row, String problem, String hint) {
        return Fault.of(ErrorCode.BAD_DATA, table.sections().get(section).place(row.line()) + ": " + problem)
                .withHint(hint)
                .toException();
    }
}
