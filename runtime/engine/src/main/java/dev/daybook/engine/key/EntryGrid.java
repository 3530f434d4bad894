package dev.daybook.engine.key;

import com.google.common.math.IntMath;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.Vector;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers the number of each combination of entries, for as long as a key's columns keep their small dictionaries. */
final class EntryGrid {
    private static final int MAX_CELLS = 2 * Batch.TARGET_SIZE;

    private final Function<Batch, int[]> numbering;
    private final @Nullable FlatVector[] dictionaries;

    /** Numbers plus one, so that zero is a combination that has not come yet. */
    private int[] grid = {};

    EntryGrid(int columns, Function<Batch, int[]> numbering) {
        this.numbering = numbering;
        this.dictionaries = new FlatVector[columns];
    }

    /** What {@code numbering} gives, which is asked only about the first row of each combination. */
    @SuppressWarnings("ReferenceEquality") // dictionaries are known by identity
    int[] numbers(Batch keys) {
        int size = 1;
        for (Vector column : keys.columns()) {
            size = IntMath.saturatedMultiply(
                    size,
                    column instanceof DictionaryVector encoded
                            ? encoded.entries().size()
                            : MAX_CELLS + 1);
        }
        if (size > MAX_CELLS) {
            return numbering.apply(keys);
        }
        int[] cells = ((DictionaryVector) keys.column(0)).ids();
        boolean same = true;
        for (int column = 0; column < dictionaries.length; column++) {
            DictionaryVector encoded = (DictionaryVector) keys.column(column);
            same &= dictionaries[column] == encoded.entries();
            dictionaries[column] = encoded.entries();
            cells = column == 0 ? cells : Gather.cells(cells, encoded.entries().size(), encoded.ids());
        }
        grid = same ? grid : new int[size];
        int[] numbers = new int[cells.length];
        if (!look(grid, cells, numbers)) {
            learn(keys, cells);
            look(grid, cells, numbers);
        }
        return numbers;
    }

    /** Whether all were known. */
    private static boolean look(int[] grid, int[] cells, int[] numbers) {
        int signs = 0;
        for (int row = 0; row < cells.length; row++) {
            int number = grid[cells[row]] - 1;
            numbers[row] = number;
            signs |= number;
        }
        return signs >= 0;
    }

    private void learn(Batch keys, int[] cells) {
        int[] rows = new int[cells.length];
        int count = 0;
        for (int row = 0; row < cells.length; row++) {
            if (grid[cells[row]] == 0) {
                grid[cells[row]] = 1;
                rows[count++] = row;
            }
        }
        int[] numbers = numbering.apply(keys.take(Arrays.copyOf(rows, count)));
        for (int i = 0; i < count; i++) {
            grid[cells[rows[i]]] = numbers[i] + 1;
        }
    }
}
