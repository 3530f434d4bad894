package dev.daybook.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.daybook.Daybook;
import dev.daybook.diff.Diff;
import dev.daybook.diff.DiffRequest;
import dev.daybook.planner.type.SystemColumn;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Compare two versions: rows added, removed and changed, and the change in each total.")
final class DiffCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "BEFORE", description = "As in closed@1.")
    private String before = "";

    @Parameters(index = "1", paramLabel = "AFTER", description = "As in closed@2. A bare name is the latest version.")
    private String after = "";

    @Option(
            names = "--key",
            paramLabel = "COLUMN",
            split = ",",
            description = "What identifies a row within a period. Default: the natural key of the project's input.")
    private @Nullable List<String> key;

    @Option(names = "--examples", paramLabel = "N", description = "How many rows of each kind to show. Default: 5.")
    private int examples = DiffRequest.DEFAULT_EXAMPLES;

    @Option(names = "--json", description = "Print it as JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException {
        List<String> names = key == null
                ? null
                : key.stream()
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .toList();
        try (Daybook daybook = main().open()) {
            Diff diff = daybook.diff(new DiffRequest(before, after, names, examples));
            if (json) {
                RecordJson.print(out(), diff);
            } else {
                print(diff);
            }
            return 0;
        }
    }

    private void print(Diff diff) {
        line("From " + diff.before() + " to " + diff.after() + ", "
                + (diff.key().isEmpty()
                        ? "comparing whole rows. With --key, a changed row would not count as removed and added."
                        : "matching rows by " + String.join(", ", diff.key()) + "."));
        for (Diff.ColumnChange change : diff.columns()) {
            line("Column " + change.column()
                    + (change.before() == null
                            ? " is new (" + change.after() + ")."
                            : change.after() == null
                                    ? " is gone."
                                    : " was " + change.before() + " and is " + change.after() + "."));
        }
        if (!diff.notCompared().isEmpty()) {
            line("Rows are compared without " + String.join(", ", diff.notCompared()) + ".");
        }
        diff.periods().forEach(this::print);
        if (!diff.sharedPeriods().isEmpty()) {
            line("");
            line("The same in both: " + String.join(", ", diff.sharedPeriods()));
        }
    }

    private void print(Diff.PeriodDiff period) {
        line("");
        String counts = period.added() + period.removed() + period.changed() == 0
                ? "no row differs"
                : String.format(
                        Locale.ROOT,
                        "%,d added, %,d removed, %,d changed",
                        period.added(),
                        period.removed(),
                        period.changed());
        line(requireNonNullElse(period.period(), "Snapshot") + ": " + counts);
        if (period.ambiguousKeys() > 0) {
            line("  The key is not unique: under " + counted(period.ambiguousKeys(), "key")
                    + ", several rows differ, and count as removed and added.");
        }
        Listing totals = new Listing("", "", "before", "after", "change");
        IntStream.rangeClosed(2, 4).forEach(totals::alignRight);
        totals.add(
                "",
                "rows",
                period.rowsBefore(),
                period.rowsAfter(),
                signed(BigDecimal.valueOf(period.rowsAfter() - period.rowsBefore())));
        for (Diff.Total total : period.totals()) {
            totals.add(
                    "",
                    ResultFormat.visible(total.column()),
                    Shown.value(total.before()),
                    Shown.value(total.after()),
                    signed(total.change()));
        }
        totals.print(out());
        printRows("Added", period.addedExamples(), period.added());
        printRows("Removed", period.removedExamples(), period.removed());
        if (period.changed() > 0) {
            line("  Changed: "
                    + period.changedColumns().entrySet().stream()
                            .map(column -> column.getKey() + " in " + counted(column.getValue(), "row"))
                            .collect(joining(", ")));
            for (Diff.ChangedRow row : period.changedExamples()) {
                line("    " + Shown.values(row.key()));
                row.changes()
                        .forEach(change -> line("      " + change.column() + ": " + Shown.value(change.before())
                                + " -> " + Shown.value(change.after())));
            }
            printRest(period.changedExamples().size(), period.changed());
        }
    }

    private void printRows(String heading, List<Map<String, @Nullable Object>> rows, long count) {
        if (!rows.isEmpty()) {
            line("  " + heading + ":");
            rows.forEach(row -> line("    " + Shown.values(Maps.filterEntries(row, DiffCommand::isTelling))));
            printRest(rows.size(), count);
        }
    }

    /** Of the system columns, only a set deleted flag says something about an example. */
    private static boolean isTelling(Map.Entry<String, @Nullable Object> value) {
        return value.getValue() != null
                && (SystemColumn.named(value.getKey()).isEmpty() || Boolean.TRUE.equals(value.getValue()));
    }

    private void printRest(int shown, long count) {
        if (shown > 0 && shown < count) {
            line("    ... and " + counted(count - shown, "more row"));
        }
    }

    private static String signed(Number change) {
        return (change.doubleValue() > 0 ? "+" : "") + Shown.value(change);
    }

    private void line(String text) {
        Shown.line(out(), text);
    }
}
