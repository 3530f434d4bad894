package dev.daybook.engine.sort;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.engine.flow.Compaction;
import dev.daybook.engine.flow.Parallel;
import dev.daybook.engine.key.Capacity;
import dev.daybook.engine.key.KeyTable;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.Set;

/** Joins the vectors of one column end to end. */
public final class Concatenation {
    private Concatenation() {}

    /** The same values, without a hold on the whole page that a few of them may point into. */
    static Vector detached(Vector vector) {
        return vector instanceof BytesVector bytes ? Compaction.bytes(List.of(bytes), bytes.size()) : vector;
    }

    /** A dictionary if the pieces mostly are, since sorting and writing then work once for each entry. */
    public static Vector of(List<Vector> pieces, ColumnType type, int size) {
        if (pieces.size() == 1) {
            return pieces.get(0);
        }
        Set<FlatVector> dictionaries = Sets.newIdentityHashSet();
        long entries = 0;
        for (Vector piece : pieces) {
            FlatVector own = piece instanceof DictionaryVector dictionary
                    ? dictionary.entries()
                    : piece instanceof ConstantVector constant ? constant.value() : piece.flatten();
            entries += dictionaries.add(own) ? own.size() : 0;
        }
        // Keys do not tell the two zeros of a double apart.
        return entries < size / 4 && !type.equals(ColumnType.DOUBLE)
                ? dictionary(pieces, type, size)
                : flat(Lists.transform(pieces, Vector::flatten), type, size);
    }

    public static Batch of(List<Batch> batches, List<Column> columns) {
        int size = Capacity.exactly(batches.stream().mapToLong(Batch::size).sum());
        return new Batch(
                size,
                Parallel.map(
                        columns.size(),
                        size,
                        column -> of(
                                batches.stream()
                                        .filter(batch -> batch.size() > 0)
                                        .map(batch -> batch.column(column))
                                        .toList(),
                                columns.get(column).type(),
                                size)));
    }

    private static Vector dictionary(List<Vector> pieces, ColumnType type, int size) {
        KeyTable entries = new KeyTable(List.of(type));
        int[] ids = new int[size];
        int at = 0;
        for (Vector piece : pieces) {
            System.arraycopy(entries.add(new Batch(piece.size(), List.of(piece))), 0, ids, at, piece.size());
            at += piece.size();
        }
        return new DictionaryVector(ids, entries.keys().column(0).flatten());
    }

    private static FlatVector flat(List<FlatVector> pieces, ColumnType type, int size) {
        if (type.kind() == ColumnType.Kind.STRING || type.kind() == ColumnType.Kind.BINARY) {
            return Compaction.bytes(pieces.stream().map(BytesVector.class::cast).toList(), size);
        }
        VectorBuilder builder = new VectorBuilder(type, size);
        pieces.forEach(builder::addAll);
        return builder.build();
    }
}
