package dev.daybook.engine.group;

import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.TextLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** {@link AggregateFunction#LISTAGG}. */
final class Listings extends Accumulator {
    private static final int BYTES_PER_TEXT = 100;

    private final List<SortedMap<Long, String>> textsByPlace = new ArrayList<>();
    private long bytes;

    @Override
    void grow(int groups) {
        while (textsByPlace.size() < groups) {
            textsByPlace.add(new TreeMap<>());
        }
    }

    @Override
    void add(int[] groups, Vector values) {
        for (int row = 0; row < groups.length; row++) {
            if (Boxing.get(values, ColumnType.STRING, row) instanceof String numbered) {
                int space = numbered.indexOf(' ');
                textsByPlace
                        .get(groups[row])
                        .put(Long.parseLong(numbered, 0, space, 10), numbered.substring(space + 1));
                bytes += BYTES_PER_TEXT + numbered.length();
            }
        }
    }

    @Override
    long extraBytes() {
        return bytes;
    }

    @Override
    void merge(Accumulator other, int[] groups) {
        Listings theirs = (Listings) other;
        for (int group = 0; group < groups.length; group++) {
            textsByPlace.get(groups[group]).putAll(theirs.textsByPlace.get(group));
        }
        bytes += theirs.bytes;
    }

    @Override
    public FlatVector result(int groups) {
        VectorBuilder result = new VectorBuilder(ColumnType.STRING, groups);
        for (SortedMap<Long, String> texts : textsByPlace.subList(0, groups)) {
            result.add(texts.isEmpty() ? null : TextLimit.join(texts.values()));
        }
        return result.build();
    }
}
