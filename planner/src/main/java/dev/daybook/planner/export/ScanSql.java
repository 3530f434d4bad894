package dev.daybook.planner.export;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexLiteral;
import org.jspecify.annotations.Nullable;

/** SQL that reads a scan's rows, in the order of their positions. */
final class ScanSql {
    private final ScriptWriter script;
    private final SqlTarget target;
    private final DatasetScan.Request scan;
    private final List<Column> table;

    ScanSql(ScriptWriter script, DatasetScan.Request scan) {
        this.script = script;
        this.target = script.target();
        this.scan = scan;
        this.table = scan.table().columns();
    }

    static Relation literals(ScriptWriter script, Values values) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (List<RexLiteral> tuple : values.getTuples()) {
            List<@Nullable Object> row = new ArrayList<>();
            tuple.forEach(literal -> row.add(Literals.value(literal)));
            row.add((long) rows.size());
            rows.add(row);
        }
        return listed(script, "literals", Algebra.columns(values), rows);
    }

    Relation write(Origin origin) {
        List<Column> columns = scan.columns().stream().map(table::get).toList();
        if (origin instanceof Origin.Staged staged) {
            List<Term> named = withPosition(script, columns);
            List<String> items = IntStream.range(0, named.size())
                    .mapToObj(index -> stored(new Column(
                                    Origin.Staged.column(index),
                                    named.get(index).type())) + " AS " + named.get(index))
                    .toList();
            return view(script, scan.table().name(), select(items, staged.path()), named);
        } else if (origin instanceof Origin.InPlace inPlace && !inPlace.files().isEmpty()) {
            return inPlace(inPlace.files());
        }
        return listed(
                script,
                scan.table().name(),
                columns,
                origin instanceof Origin.Listed listed ? listed.rows() : List.of());
    }

    private Relation inPlace(List<Origin.File> files) {
        List<Term> all = table.stream()
                .map(column -> script.freshColumn(column.name(), column.type()))
                .toList();
        Term position = all.get(all.size() - 1);
        List<Term> read = Relation.both(
                files.get(0).columns().keySet().stream().sorted().map(all::get).toList(), List.of(position));
        List<String> parts = new ArrayList<>();
        for (Origin.File file : files) {
            List<String> items = new ArrayList<>();
            new TreeMap<>(file.columns())
                    .forEach((index, supply) ->
                            items.add(supplied(supply, table.get(index).type()) + " AS " + all.get(index)));
            items.add(target.rowInFile() + " + " + file.firstPosition() + " AS " + position);
            String rows = select(items, file.path());
            if (!file.restriction().isAlwaysTrue()) {
                Select select = new Select(script, new Relation("(" + rows + ") AS stored", all, List.of(), 0, 0));
                rows = select.query(
                        Lists.transform(read, Term::value),
                        "\nWHERE " + new ExpressionSql(select).condition(file.restriction()));
            }
            parts.add(rows);
        }
        Relation stored = view(script, scan.table().name(), String.join("\nUNION ALL\n", parts), read);
        List<Term> wanted = scan.columns().stream().map(all::get).toList();
        if (scan.filter().isAlwaysTrue()) {
            return stored.withColumns(wanted);
        }
        Select select = new Select(script, stored.withColumns(wanted));
        return script.filter(select, new ExpressionSql(select, all).condition(scan.filter()));
    }

    private String select(List<String> items, Path file) {
        return "SELECT " + String.join(",\n  ", items) + "\nFROM " + target.parquet(file);
    }

    private String supplied(Origin.Supply supply, ColumnType type) {
        Column stored = supply.stored();
        if (stored == null) {
            return target.literal(supply.constant(), type).value();
        }
        return stored.type().equals(type)
                ? stored(stored)
                : "TRY_CAST(" + stored(stored) + " AS " + target.type(type) + ")";
    }

    private String stored(Column column) {
        String name = target.name(column.name());
        return switch (column.type().kind()) {
            case TIMESTAMP -> target.storedTimestamp(name);
            // The product keeps a target from pruning by statistics, which leave NaN out.
            case DOUBLE -> target.cast(name, column.type()) + " * 1";
            default -> target.cast(name, column.type());
        };
    }

    private static Relation listed(
            ScriptWriter script, String name, List<Column> columns, List<List<@Nullable Object>> rows) {
        List<Term> named = withPosition(script, columns);
        List<List<@Nullable Object>> written = rows.isEmpty() ? List.of(Collections.nCopies(named.size(), null)) : rows;
        String tuples = written.stream()
                .map(row -> IntStream.range(0, named.size())
                        .mapToObj(index -> script.target()
                                .literal(row.get(index), named.get(index).type())
                                .value())
                        .collect(joining(", ", "(", ")")))
                .collect(joining(",\n  "));
        String query = "SELECT * FROM (VALUES\n  %s) AS listed (%s)%s"
                .formatted(tuples, Relation.list(named), rows.isEmpty() ? " WHERE FALSE" : "");
        return view(script, name, query, named);
    }

    private static List<Term> withPosition(ScriptWriter script, List<Column> columns) {
        return Relation.both(columns, List.of(SourceTable.POSITION)).stream()
                .map(column -> script.freshColumn(column.name(), column.type()))
                .toList();
    }

    /** The last column is the position. */
    private static Relation view(ScriptWriter script, String name, String query, List<Term> columns) {
        int width = columns.size() - 1;
        return script.view(name, query, columns.subList(0, width), List.of(new Relation.Key(columns.get(width))), 0, 0);
    }
}
