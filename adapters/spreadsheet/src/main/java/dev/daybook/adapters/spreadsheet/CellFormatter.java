package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives the values of one column their text, once for each dictionary entry. NULL stays null. */
final class CellFormatter {
    /** The texts of a larger dictionary would take too much memory to keep. */
    private static final int MOST_ENTRIES = 1 << 16;

    private final ColumnType type;
    private final boolean escapeFormulas;
    private @Nullable FlatVector entries;
    private @Nullable String[] entryTexts = {};

    CellFormatter(ColumnType type, boolean escapeFormulas) {
        this.type = type;
        this.escapeFormulas = escapeFormulas;
    }

    @Nullable
    String[] format(Vector vector) {
        @Nullable String[] cells = new String[vector.size()];
        if (vector instanceof ConstantVector) {
            Arrays.fill(cells, text(vector, 0));
        } else if (vector instanceof DictionaryVector coded && coded.entries().size() <= MOST_ENTRIES) {
            formatEntries(coded, cells);
        } else {
            for (int row = 0; row < cells.length; row++) {
                cells[row] = text(vector, row);
            }
        }
        return cells;
    }

    @SuppressWarnings("ReferenceEquality") // batches share their entries by identity
    private void formatEntries(DictionaryVector coded, @Nullable String[] cells) {
        if (coded.entries() != entries) {
            entries = coded.entries();
            entryTexts = new String[entries.size()];
        }
        int[] ids = coded.ids();
        for (int row = 0; row < cells.length; row++) {
            if (entryTexts[ids[row]] == null) {
                entryTexts[ids[row]] = text(coded, row);
            }
            cells[row] = entryTexts[ids[row]];
        }
    }

    private @Nullable String text(Vector vector, int row) {
        Object value = Boxing.get(vector, type, row);
        if (value instanceof String text) {
            return escapeFormulas ? Formulas.escape(text) : text;
        }
        return value == null ? null : Values.format(value);
    }
}
