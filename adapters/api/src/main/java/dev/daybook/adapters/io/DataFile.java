package dev.daybook.adapters.io;

import dev.daybook.planner.type.Column;
import java.util.List;

/**
 * A file's columns, under the file's own names and types, and its rows in order. A format without types of its own lists
 * the expected columns that it found, spelled as they were asked for.
 */
public record DataFile(List<Column> columns, List<Split> splits) {}
