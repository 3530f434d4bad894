package dev.daybook.adapters.spreadsheet;

import org.jspecify.annotations.Nullable;

/** One of the two rival ways to write numbers, or dates. */
enum Convention {
    DECIMAL_POINT("a decimal point"),
    DECIMAL_COMMA("a decimal comma"),
    DAY_FIRST("the day first"),
    MONTH_FIRST("the month first");

    private final String description;

    Convention(String description) {
        this.description = description;
    }

    Convention rival() {
        return switch (this) {
            case DECIMAL_POINT -> DECIMAL_COMMA;
            case DECIMAL_COMMA -> DECIMAL_POINT;
            case DAY_FIRST -> MONTH_FIRST;
            case MONTH_FIRST -> DAY_FIRST;
        };
    }

    /** The value in Daybook's own spelling, or null if the text cannot be written in this convention. */
    @Nullable
    String read(String text) {
        return switch (this) {
            case DECIMAL_POINT, DECIMAL_COMMA -> NumberText.read(text, mark());
            case DAY_FIRST, MONTH_FIRST -> DateText.read(text, this == DAY_FIRST);
        };
    }

    /** Whichever of this and its rival is alone in reading the text; null if both do, or neither. */
    @Nullable
    Convention shownBy(String text) {
        boolean fits = read(text) != null;
        if (fits == (rival().read(text) != null)) {
            return null;
        }
        return fits ? this : rival();
    }

    char mark() {
        return this == DECIMAL_COMMA ? ',' : '.';
    }

    @Override
    public String toString() {
        return description;
    }
}
