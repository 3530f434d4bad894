package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import dev.daybook.planner.type.ColumnType;

/**
 * A column of a dataset.
 *
 * @param optional whether a file may lack the column, which then reads NULL
 * @param header the column's heading in a CSV or Excel file
 */
public record DeclaredColumn(
        Text name, ColumnType type, boolean nullable, boolean optional, String header, String description) {}
