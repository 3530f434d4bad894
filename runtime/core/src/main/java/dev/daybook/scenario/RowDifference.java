package dev.daybook.scenario;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How an output's rows differ from the expected ones, as a table. */
final class RowDifference {
    private static final int MAX_LINES = 50;

    private RowDifference() {}

    /** Empty if they agree. Rows are lists of texts, the same for equal values. */
    static Optional<String> between(
            List<String> header, List<List<String>> expected, List<List<String>> actual, boolean ordered) {
        Multiset<List<String>> unmatched = LinkedHashMultiset.create(actual);
        List<List<String>> lines = new ArrayList<>();
        expected.forEach(row -> lines.add(marked(unmatched.remove(row) ? " " : "-", row)));
        unmatched.forEach(row -> lines.add(marked("+", row)));
        long missing = lines.stream().filter(line -> line.get(0).equals("-")).count();
        if (missing > 0 || !unmatched.isEmpty()) {
            if (lines.size() > MAX_LINES) {
                lines.removeIf(line -> line.get(0).isBlank());
            }
            return Optional.of(
                    missing + " missing (-) and " + unmatched.size() + " unexpected (+):\n" + table(header, lines));
        }
        if (ordered && !expected.equals(actual)) {
            return Optional.of("the expected rows, but in this order:\n"
                    + table(header, actual.stream().map(row -> marked(" ", row)).toList()));
        }
        return Optional.empty();
    }

    private static List<String> marked(String mark, List<String> row) {
        return Stream.concat(Stream.of(mark), row.stream()).toList();
    }

    private static String table(List<String> header, List<List<String>> rows) {
        List<List<String>> lines = Stream.concat(
                        Stream.of(marked(" ", header)), rows.stream().limit(MAX_LINES))
                .toList();
        int[] widths = IntStream.rangeClosed(0, header.size())
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        String text = lines.stream()
                .map(line -> IntStream.range(0, widths.length)
                        .mapToObj(column -> Strings.padEnd(line.get(column), widths[column], ' '))
                        .collect(joining("  "))
                        .stripTrailing())
                .collect(joining("\n"));
        return rows.size() > MAX_LINES ? text + "\nand " + (rows.size() - MAX_LINES) + " more" : text;
    }
}
