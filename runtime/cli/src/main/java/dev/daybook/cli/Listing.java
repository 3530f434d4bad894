package dev.daybook.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows printed in aligned columns, numbers to the right. */
final class Listing {
    private final List<List<String>> rows = new ArrayList<>();
    private final Set<Integer> numeric = new HashSet<>();

    Listing(String... headings) {
        rows.add(List.of(headings));
    }

    void alignRight(int column) {
        numeric.add(column);
    }

    void add(@Nullable Object... values) {
        List<String> row = new ArrayList<>();
        for (Object value : values) {
            if (value instanceof Number) {
                numeric.add(row.size());
            }
            row.add(
                    value instanceof Long count
                            ? String.format(Locale.ROOT, "%,d", count)
                            : value instanceof Instant time
                                    ? time.truncatedTo(ChronoUnit.SECONDS).toString()
                                    : Objects.toString(value, ""));
        }
        rows.add(row);
    }

    void print(PrintWriter out) {
        int[] widths = new int[rows.get(0).size()];
        Arrays.setAll(
                widths,
                column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0));
        for (List<String> row : rows) {
            out.println(IntStream.range(0, widths.length)
                    .mapToObj(column -> numeric.contains(column)
                            ? Strings.padStart(row.get(column), widths[column], ' ')
                            : Strings.padEnd(row.get(column), widths[column], ' '))
                    .collect(joining("  "))
                    .stripTrailing());
        }
    }
}
