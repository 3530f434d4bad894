package dev.daybook.jdbc.meta;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.driver.column.Cells;
import dev.daybook.driver.column.Chunk;
import java.util.Arrays;
import java.util.List;

/** Shows batches as the drivers' chunks. */
public final class Chunking {
    /** Past this many entries a row, finding a dictionary's used entries takes longer than sending each row's. */
    private static final int SPARSE = 16;

    private Chunking() {}

    /** Copies nothing. */
    public static Chunk of(Batch batch) {
        return new Chunk(
                batch.size(), batch.columns().stream().map(Chunking::part).toList());
    }

    /** Without the dictionary entries that no row uses: they may be many, and come from rows that were filtered out. */
    public static Chunk forWire(Batch batch) {
        List<Vector> columns = batch.columns().stream()
                .map(vector -> vector instanceof DictionaryVector dictionary ? usedPart(dictionary) : vector)
                .toList();
        return of(new Batch(batch.size(), columns));
    }

    private static Vector usedPart(DictionaryVector dictionary) {
        int[] ids = dictionary.ids();
        if (dictionary.entries().size() / SPARSE > ids.length) {
            return dictionary.flatten();
        }
        int[] placeFromOne = new int[dictionary.entries().size()];
        int[] used = new int[Math.min(ids.length, placeFromOne.length)];
        int count = 0;
        int[] newIds = new int[ids.length];
        for (int row = 0; row < ids.length; row++) {
            if (placeFromOne[ids[row]] == 0) {
                used[count] = ids[row];
                placeFromOne[ids[row]] = ++count;
            }
            newIds[row] = placeFromOne[ids[row]] - 1;
        }
        return new DictionaryVector(newIds, dictionary.entries().take(Arrays.copyOf(used, count)));
    }

    static Chunk.Part part(Vector vector) {
        if (vector instanceof DictionaryVector dictionary) {
            return new Chunk.Part(cells(dictionary.entries()), dictionary.ids());
        } else if (vector instanceof ConstantVector constant) {
            return new Chunk.Part(cells(constant.value()), new int[constant.size()]);
        }
        return new Chunk.Part(cells(vector.flatten()), null);
    }

    private static Cells cells(FlatVector vector) {
        if (vector instanceof LongVector longs) {
            return new Cells.Longs(longs.values(), longs.nulls());
        } else if (vector instanceof BytesVector bytes) {
            return new Cells.Bytes(bytes.data(), bytes.starts(), bytes.lengths(), bytes.nulls());
        } else if (vector instanceof DoubleVector doubles) {
            return new Cells.Doubles(doubles.values(), doubles.nulls());
        } else if (vector instanceof BooleanVector booleans) {
            return new Cells.Booleans(booleans.values(), booleans.nulls());
        }
        return new Cells.Wide(((WideVector) vector).values(), vector.nulls());
    }
}
