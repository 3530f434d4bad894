package dev.daybook.adapters.spreadsheet;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of a file, as text.
 *
 * @param line where it starts in its {@link Section}, counting from 1
 * @param cells null where nothing is written, which differs from an empty text in quotes
 * @param kinds what each cell holds; null in a format that has only text
 */
@SuppressWarnings("ArrayRecordComponent") // rows are never compared
record Row(long line, @Nullable String[] cells, Kind @Nullable [] kinds) {
    /** A cell that is not {@code TEXT} is spelled as Daybook spells values, whatever the file's options say. */
    enum Kind {
        TEXT,
        NUMBER,
        /** A date, a time or both. */
        MOMENT,
        /** The first day of a month, shown without its day. */
        MONTH,
        /** The cell's text says what is wrong with it. */
        ERROR
    }

    Kind kind(int position) {
        return kinds == null ? Kind.TEXT : kinds[position];
    }

    boolean isBlank() {
        for (String cell : cells) {
            if (cell != null) {
                return false;
            }
        }
        return true;
    }

    /** Whether each cell after the first starts with a space. */
    boolean isSpaced() {
        return cells.length > 1 && Arrays.stream(cells).skip(1).allMatch(cell -> cell != null && cell.startsWith(" "));
    }

    /** Whether the line holds white space and no delimiter. */
    boolean isWhiteSpace() {
        String only = cells.length == 1 ? cells[0] : null;
        return only != null && only.isBlank();
    }

    /** The cells that show something, without the spaces around them. */
    List<String> filled() {
        return Arrays.stream(cells)
                .filter(cell -> cell != null && !cell.isBlank())
                .map(String::strip)
                .toList();
    }

    /** A sheet's row has no width of its own, and takes its table's. A line of text keeps the one it has. */
    Row fittedTo(int width) {
        if (kinds == null || cells.length == width) {
            return this;
        }
        Kind[] fitted = Arrays.copyOf(kinds, width);
        Arrays.fill(fitted, Math.min(width, kinds.length), width, Kind.TEXT);
        return new Row(line, Arrays.copyOf(cells, width), fitted);
    }

    int characters() {
        int characters = 0;
        for (String cell : cells) {
            characters += cell == null ? 1 : cell.length() + 1;
        }
        return characters;
    }
}
