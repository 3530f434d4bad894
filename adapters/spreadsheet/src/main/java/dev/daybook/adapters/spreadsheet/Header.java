package dev.daybook.adapters.spreadsheet;

import com.google.common.base.CharMatcher;
import dev.daybook.adapters.io.LoadRequest.Expected;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.Column;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A row taken as the names of the columns below it.
 *
 * @param found the expected columns that it names, each with the cells that name it
 * @param missing the required columns that it does not name
 */
record Header(Row row, List<Match> found, List<String> missing) {
    /** The better of two headers is complete, and after that names more columns. */
    static final Comparator<Header> BY_FIT = Comparator.comparing(Header::isComplete)
            .thenComparingInt(header -> header.found().size());

    /** Title rows are few; looking further would read all of a file that has no header. */
    static final int MOST_TITLE_ROWS = 100;

    private static final CharMatcher GAPS = CharMatcher.whitespace();

    record Match(Column column, List<Integer> positions) {}

    /** Offers the rows at the top of a file, up to the first that names every required column. */
    static void search(RowSource rows, List<Expected> expected, Consumer<Header> candidates) throws IOException {
        for (int seen = 0; seen <= MOST_TITLE_ROWS; seen++) {
            Row row = rows.next();
            if (row == null) {
                return;
            }
            Header header = of(row, expected);
            candidates.accept(header);
            if (header.isComplete()) {
                return;
            }
        }
    }

    static DaybookException absent(String file) {
        return Fault.of(ErrorCode.BAD_DATA, file + ": the file is empty; it needs a header")
                .toException();
    }

    boolean isComplete() {
        return missing.isEmpty() && !found.isEmpty();
    }

    /** Throws unless every required column is named, and none is named twice. */
    void check(Section section) {
        String place = section.place(row.line());
        if (!isComplete()) {
            String lacked =
                    missing.isEmpty() ? "any of the dataset's columns" : '"' + String.join("\", \"", missing) + '"';
            throw Fault.of(ErrorCode.COLUMN_NOT_FOUND, place + ": the header does not name " + lacked)
                    .withHint("it has: " + String.join(", ", names(row)))
                    .toException();
        }
        for (Match match : found) {
            if (match.positions().size() > 1) {
                throw Fault.of(
                                ErrorCode.BAD_DATA,
                                place + ": the header names \"" + match.column().name() + "\" more than once")
                        .toException();
            }
        }
    }

    private static Header of(Row row, List<Expected> expected) {
        List<String> names = names(row);
        Map<String, List<Integer>> exact = positions(names, Column::key);
        Map<String, List<Integer>> loose = positions(names, Header::looseKey);
        Map<String, Match> found = new LinkedHashMap<>();
        List<String> missing = new ArrayList<>();
        for (Expected column : expected) {
            String key = Column.key(column.header());
            List<Integer> positions = exact.getOrDefault(key, loose.get(looseKey(key)));
            if (positions == null && column.required() && key.startsWith("_")) {
                // With a space for its underscore, _period is written as Period.
                positions = loose.get(looseKey(key.substring(1)));
            }
            if (positions != null) {
                found.putIfAbsent(key, new Match(new Column(column.header(), column.type()), positions));
            } else if (column.required()) {
                missing.add(column.header());
            }
        }
        return new Header(row, List.copyOf(found.values()), missing);
    }

    static List<String> names(Row row) {
        return Arrays.stream(row.cells())
                .map(cell -> cell == null ? "" : Formulas.unescape(cell).strip())
                .toList();
    }

    private static Map<String, List<Integer>> positions(List<String> names, UnaryOperator<String> key) {
        return IntStream.range(0, names.size()).boxed().collect(Collectors.groupingBy(at -> key.apply(names.get(at))));
    }

    private static String looseKey(String name) {
        // A heading may wrap, and macOS stores an accent apart from its letter.
        return GAPS.trimAndCollapseFrom(Normalizer.normalize(Column.key(name), Normalizer.Form.NFC), '_');
    }
}
