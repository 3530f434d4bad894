package dev.daybook.adapters.spreadsheet;

import dev.daybook.planner.type.TextLimit;

/** The sizes past which a file is refused rather than read into memory. */
final class Limits {
    static final int LONGEST_TEXT = TextLimit.BYTES;
    static final String TEXT_TOO_LONG = "a value is longer than 64 MB";

    /** The width of a sheet. */
    static final int MOST_CELLS = 1 << 14;

    private Limits() {}
}
