package dev.daybook.cli;

import com.google.common.base.Strings;
import dev.daybook.Daybook;
import dev.daybook.lineage.Lineage;
import dev.daybook.planner.lineage.Role;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "lineage",
        description = "Print the source columns and operations behind a registered dataset, across projects.")
final class LineageCommand extends Subcommand {
    @Parameters(
            paramLabel = "DATASET[.COLUMN]",
            description = "A dataset that a project registers, or one of its columns.")
    private String name = "";

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), json or mermaid.")
    private Format format = Format.TEXT;

    @Option(names = "--json", description = "The same as --format json.")
    private boolean json;

    enum Format {
        TEXT,
        JSON,
        MERMAID
    }

    @Override
    public Integer call() throws IOException {
        try (Daybook daybook = main().open()) {
            Lineage lineage = daybook.lineage(name);
            switch (json ? Format.JSON : format) {
                case JSON -> RecordJson.print(out(), lineage);
                case MERMAID -> out().print(lineage.toMermaid());
                case TEXT -> print(lineage);
            }
            return 0;
        }
    }

    /** The path of the values in full, and what merely steers them in brief. */
    private void print(Lineage lineage) {
        Set<Lineage.Entry> flowing = lineage.flowing();
        flowing.stream().filter(entry -> entry.column() != null).forEach(entry -> print(entry, lineage));
        lineage.entries().stream()
                .filter(entry -> entry.column() == null && !entry.sources().isEmpty())
                .forEach(entry -> print(entry, lineage));
        List<Lineage.Entry> steering = lineage.entries().stream()
                .filter(entry -> entry.column() != null && !flowing.contains(entry))
                .toList();
        if (!steering.isEmpty()) {
            out().println();
            out().println("Registered columns that only select, match or group");
            steering.forEach(entry -> Shown.line(
                    out(),
                    "  " + entry.dataset() + "." + entry.column() + " has values from " + roots(entry, lineage)));
        }
    }

    private static String roots(Lineage.Entry entry, Lineage lineage) {
        Set<String> roots = lineage.roots(entry);
        return roots.isEmpty() ? "no source column" : String.join(", ", roots);
    }

    private void print(Lineage.Entry entry, Lineage lineage) {
        if (!entry.equals(lineage.entries().get(0))) {
            out().println();
        }
        String subject =
                entry.column() == null ? "The rows of " + entry.dataset() : entry.dataset() + "." + entry.column();
        Shown.line(out(), subject + ", from project " + entry.project());
        for (Lineage.Formula formula : entry.formulas()) {
            Shown.line(
                    out(),
                    "  " + formula.operation().title() + ": " + formula.column() + " = "
                            + Shown.expression(formula.expression()));
        }
        Role previous = null;
        for (Lineage.Source source : entry.sources()) {
            labelled(
                    source.role() == previous ? "" : label(source.role()),
                    source.dataset() + "." + source.column() + " (" + source.route() + ")");
            previous = source.role();
        }
        if (entry.sources().stream().anyMatch(source -> source.registered() && source.role() == Role.VALUE)) {
            labelled("in the end", roots(entry, lineage));
        }
    }

    private void labelled(String label, String text) {
        Shown.line(out(), "  " + Strings.padEnd(label, 13, ' ') + text);
    }

    private static String label(Role role) {
        return switch (role) {
            case VALUE -> "values from";
            case SELECTS -> "selected by";
            case MATCHES -> "matched on";
            case GROUPS -> "grouped by";
        };
    }
}
