package dev.daybook.adapters.io;

import dev.daybook.planner.error.DaybookException;
import java.io.IOException;
import java.util.List;

/**
 * Reads one file format.
 *
 * <p>A loader and what it returns report a damaged file as {@code BAD_DATA} naming the file, in a {@link
 * DaybookException}. An {@link IOException} means that the system could not deliver the bytes.
 */
public interface DataLoader {
    /** The endings of this format's file names, in lower case and with the dot. */
    List<String> endings();

    /** Whether the files say what their columns' types are. If not, a dataset must declare its columns. */
    boolean isSelfDescribing();

    /** Reads the file's header or footer, and no rows. Nothing is left open. */
    DataFile open(LoadRequest request) throws IOException;

    /** The names of the options that it takes. */
    default List<String> options() {
        return List.of();
    }

    /** The columns of a file for which none are declared. A format without types of its own reads all rows to guess them. */
    default List<Heading> describe(LoadRequest request) throws IOException {
        return open(request).columns().stream()
                .map(column -> new Heading(column.name(), column.type(), ""))
                .toList();
    }
}
