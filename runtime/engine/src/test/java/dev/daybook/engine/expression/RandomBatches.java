package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Batches with every shape of vector. Dictionaries last for several batches, as a file's do. */
final class RandomBatches {
    private final Random random;
    private final RandomValues values;
    private final List<ColumnType> types;
    private final Map<Integer, FlatVector> dictionaries = new HashMap<>();
    private final int tameOutOfFour;

    RandomBatches(Random random, List<ColumnType> types) {
        this.random = random;
        this.values = new RandomValues(random);
        this.types = types;
        this.tameOutOfFour = random.nextInt(5);
    }

    Batch next() {
        int size = random.nextInt(600) == 0
                ? Batch.TARGET_SIZE + random.nextInt(2)
                : values.pick(List.of(0, 1, 2, 5, 5, 12, 12, 40));
        int[] sharedIds = random.ints(size, 0, 2).toArray();
        List<Vector> columns = new ArrayList<>();
        for (int column = 0; column < types.size(); column++) {
            ColumnType type = types.get(column);
            if (!dictionaries.containsKey(column) || random.nextInt(5) == 0) {
                dictionaries.put(column, flat(type, 2 + random.nextInt(7)));
            }
            FlatVector entries = dictionaries.get(column);
            columns.add(
                    switch (random.nextInt(8)) {
                        case 0 -> new ConstantVector(flat(type, 1), size);
                        case 1 -> new DictionaryVector(sharedIds, entries);
                        case 2, 3, 4 ->
                            new DictionaryVector(
                                    random.ints(size, 0, entries.size()).toArray(), entries);
                        default -> flat(type, size);
                    });
        }
        return new Batch(size, columns);
    }

    /** Picked from a longer vector, so text has gaps and a wide vector may hold only small values. */
    private FlatVector flat(ColumnType type, int size) {
        boolean isTame = random.nextInt(4) < tameOutOfFour;
        boolean hasNulls = random.nextBoolean();
        VectorBuilder builder = new VectorBuilder(type, size);
        for (int row = 0; row < size + 2; row++) {
            builder.add(hasNulls && random.nextInt(4) == 0 ? null : values.of(type, isTame));
        }
        FlatVector vector = builder.build().take(random.ints(size, 0, size + 2).toArray());
        for (int row = 0; row < size; row++) {
            if (vector.isNull(row) && vector instanceof LongVector longs) {
                longs.values()[row] = random.nextLong();
            }
        }
        return vector;
    }
}
