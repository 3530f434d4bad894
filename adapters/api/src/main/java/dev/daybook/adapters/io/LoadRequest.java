package dev.daybook.adapters.io;

import dev.daybook.planner.type.ColumnType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A file to read.
 *
 * @param name the file as messages call it
 * @param expected the columns that the dataset declares, and its system and period columns. A format without types of
 *     its own finds these, and reads them as these types; one that describes itself ignores them
 * @param options the dataset's and the resolver rule's; an unknown one is {@code INVALID_DEFINITION}
 */
public record LoadRequest(Path path, String name, List<Expected> expected, Map<String, String> options) {
    /**
     * A column to look for.
     *
     * @param header its name in the file, which is usually the column's own
     */
    public record Expected(String header, ColumnType type, boolean required) {}
}
