package dev.daybook.adapters.spreadsheet;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Rows that are not blank, in order. */
interface RowSource extends Closeable {
    /** Null at the end. */
    @Nullable
    Row next() throws IOException;
}
