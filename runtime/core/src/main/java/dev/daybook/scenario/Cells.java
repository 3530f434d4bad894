package dev.daybook.scenario;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.planner.definition.Scenario;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the rows of a scenario the types of some columns. */
final class Cells {
    private Cells() {}

    /** The distinct names that the rows use, as first written. */
    static List<Scenario.Cell> named(List<Scenario.Row> rows) {
        Map<String, Scenario.Cell> first = new LinkedHashMap<>();
        rows.forEach(row -> row.cells().forEach(cell -> first.putIfAbsent(Column.key(cell.column()), cell)));
        return List.copyOf(first.values());
    }

    /** The position of a cell's column, or a fault. {@code owner} has the columns. */
    static int position(Scenario scenario, Scenario.Cell cell, List<Column> columns, String owner) {
        int index = Column.indexOf(columns, cell.column());
        if (index < 0) {
            throw site(scenario, cell)
                    .fault(
                            ErrorCode.COLUMN_NOT_FOUND,
                            "names \"" + cell.column() + "\", which " + owner + " does not have")
                    .withHint(Suggestions.hint(cell.column(), Column.names(columns)))
                    .toException();
        }
        return index;
    }

    /** A value for each column. Nothing is rounded. */
    static List<@Nullable Object> values(Scenario scenario, Scenario.Row row, List<Column> columns, String owner) {
        List<@Nullable Object> values = new ArrayList<>(Collections.<@Nullable Object>nCopies(columns.size(), null));
        for (Scenario.Cell cell : row.cells()) {
            int index = position(scenario, cell, columns, owner);
            String text = cell.text();
            try {
                values.set(
                        index,
                        text == null
                                ? null
                                : Conversions.lossless(
                                        text,
                                        ColumnType.STRING,
                                        columns.get(index).type()));
            } catch (ValueException e) {
                throw site(scenario, cell)
                        .fault(ErrorCode.TYPE_MISMATCH, e.getMessage())
                        .toException();
            }
        }
        return values;
    }

    static Site site(Scenario scenario, Scenario.Cell cell) {
        return scenario.site(cell.column(), requireNonNullElse(cell.text(), "null"), cell.location());
    }
}
