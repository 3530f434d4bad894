package dev.daybook.adapters.spreadsheet;

import java.io.IOException;

/** A run of a file's rows that can be read on its own, as often as asked. This is all that a format has to supply. */
interface Section {
    long byteSize();

    RowSource open() throws IOException;

    /** The file and the line in it, for a message. It may have to read the file to tell. */
    String place(long line);
}
