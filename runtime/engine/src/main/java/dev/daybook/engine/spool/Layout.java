package dev.daybook.engine.spool;

/** The byte that comes before a vector in a spool file, and says what follows. */
final class Layout {
    static final byte CONSTANT = 0;
    static final byte NEW_DICTIONARY = 1;
    static final byte SAME_DICTIONARY = 2;
    static final byte LONGS = 3;
    static final byte WIDE = 4;
    static final byte DOUBLES = 5;
    static final byte BOOLEANS = 6;
    static final byte BYTES = 7;

    private Layout() {}
}
