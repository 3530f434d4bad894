package dev.daybook.driver.column;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some consecutive rows of a result. */
public record Chunk(int size, List<Part> columns) {
    /**
     * One column's part of a chunk.
     *
     * @param ids each row's position in the cells; null where that is the row's own
     */
    public record Part(Cells cells, int @Nullable [] ids) {}
}
