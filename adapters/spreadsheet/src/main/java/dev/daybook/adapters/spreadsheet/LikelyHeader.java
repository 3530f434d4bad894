package dev.daybook.adapters.spreadsheet;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The row that looks most like a header when no columns are declared: the first that is as full as any.
 *
 * @param followers how many rows near the top have its number of fields
 */
record LikelyHeader(Row row, long followers) {
    /** Under the right delimiter, the rows have several fields, and as many as the header. */
    static final Comparator<LikelyHeader> BY_FIT = Comparator.<LikelyHeader>comparingLong(
                    header -> header.row().cells().length > 1 ? header.followers() : 0)
            .thenComparingInt(header -> header.row().cells().length);

    /** Empty if there are no rows. */
    static Optional<LikelyHeader> of(RowSource source) throws IOException {
        List<Row> rows = new ArrayList<>();
        try {
            for (Row row; rows.size() < Header.MOST_TITLE_ROWS && (row = source.next()) != null; ) {
                rows.add(row);
            }
        } catch (CsvRows.MalformedException e) {
            // A fault further down is reported when the rows are read.
            if (rows.isEmpty()) {
                throw e;
            }
        }
        if (rows.isEmpty()) {
            return Optional.empty();
        }
        Map<Integer, Long> widths =
                rows.stream().collect(Collectors.groupingBy(LikelyHeader::width, Collectors.counting()));
        int usual = Collections.max(
                widths.keySet(),
                Comparator.<Integer, Long>comparing(width -> width > 1 ? widths.getOrDefault(width, 0L) : 0)
                        .thenComparing(width -> width));
        List<Row> shaped = rows.stream().filter(row -> width(row) == usual).toList();
        Row fullest = Collections.max(
                shaped, Comparator.comparingInt(row -> row.filled().size()));
        // A header may leave a column unnamed, and so be less full than its rows.
        for (Row above : Lists.reverse(shaped.subList(0, shaped.indexOf(fullest)))) {
            if (hasValues(fullest)
                    && !hasValues(above)
                    && 2 * above.filled().size() > fullest.filled().size()) {
                fullest = above;
            }
        }
        return Optional.of(new LikelyHeader(fullest, shaped.size()));
    }

    /** The rows of a sheet are all alike in this. */
    private static int width(Row row) {
        return row.kinds() == null ? row.cells().length : 0;
    }

    private static boolean hasValues(Row row) {
        return row.filled().stream()
                .anyMatch(cell ->
                        Arrays.stream(Convention.values()).anyMatch(convention -> convention.read(cell) != null));
    }
}
