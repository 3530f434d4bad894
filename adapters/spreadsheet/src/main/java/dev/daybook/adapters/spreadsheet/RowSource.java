package dev.daybook.adapters.spreadsheet;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of a file that are not blank, in order. This is all that a format has to supply. */
interface RowSource extends Closeable {
    /** Null at the end. */
    @Nullable
    Row next() throws IOException;

    /** Starts at the top of a file, as often as asked. */
    interface Opener {
        RowSource open() throws IOException;
    }
}
