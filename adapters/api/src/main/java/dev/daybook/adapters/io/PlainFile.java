package dev.daybook.adapters.io;

import dev.daybook.planner.type.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * A Parquet file, as far as another engine can be left to read it.
 *
 * @param plain the positions of the columns whose values any reader takes as we do
 */
public record PlainFile(Path path, FileStamp stamp, List<Column> columns, Set<Integer> plain) {}
