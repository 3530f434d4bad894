package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.Split;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The rows under a header, which is in the first section.
 *
 * @param name the file as messages call it
 * @param commaSeparated whether commas part the fields, which all but rules them out as decimal marks
 */
record Table(String name, List<Section> sections, Row header, ReadOptions options, boolean commaSeparated) {
    interface Visitor {
        /** Returns whether to go on. */
        boolean visit(Row row, Section section);
    }

    /** Shows the rows of all sections, in order. */
    void scan(Visitor visitor) throws IOException {
        for (int section = 0; section < sections.size(); section++) {
            try (TableRows rows = new TableRows(this, section)) {
                for (Row row = rows.next(); row != null; row = rows.next()) {
                    if (!visitor.visit(row, sections.get(section))) {
                        return;
                    }
                }
            }
        }
    }

    DataFile asFile(List<Header.Match> columns) {
        List<Notation> notations = columns.stream()
                .map(match ->
                        new Notation(this, match.column(), match.positions().get(0)))
                .toList();
        return new DataFile(
                columns.stream().map(Header.Match::column).toList(),
                IntStream.range(0, sections.size())
                        .<Split>mapToObj(section -> new TableSplit(this, section, notations))
                        .toList());
    }
}
