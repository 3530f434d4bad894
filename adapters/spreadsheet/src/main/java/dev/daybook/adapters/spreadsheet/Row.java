package dev.daybook.adapters.spreadsheet;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A row of a file, as text.
 *
 * @param line where it starts, counting from 1
 * @param cells null where nothing is written, which differs from an empty text in quotes
 */
record Row(long line, @Nullable String[] cells) {
    private static final Pattern TOTAL = Pattern.compile("(?i)(?:grand |sub-?)?totals?\\b:?(.*)");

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

    /** A label that only starts with the word may be a name, so it counts only in a row with gaps. */
    boolean isLabelledTotal() {
        List<String> filled = Arrays.stream(cells)
                .filter(cell -> cell != null && !cell.isBlank())
                .toList();
        Matcher label = TOTAL.matcher(filled.isEmpty() ? "" : filled.get(0).strip());
        return label.matches() && (label.group(1).isEmpty() || filled.size() < cells.length);
    }

    int characters() {
        int characters = 0;
        for (String cell : cells) {
            characters += cell == null ? 1 : cell.length() + 1;
        }
        return characters;
    }
}
