package dev.daybook.engine.expression;

import static java.util.Objects.requireNonNull;

import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.planner.type.ColumnType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One dictionary for all branches of a CASE or COALESCE. It holds each value once and only ever grows at its end, so
 * its entries stay the same object until a branch brings a new value.
 */
final class EntryPool {
    /** The pool starts afresh when it is this many times larger than the dictionaries that now feed it. */
    private static final int STALE_FACTOR = 4;

    private static final int SLACK = 1024;

    /** Numbers and dates are cheap to hold flat, so only short lists of them are worth merging. */
    private static final int MOST_NUMBERS = 1024;

    private final ColumnType type;
    private final List<Node> operands;
    private final Map<Node, Source> sources = new HashMap<>();
    private final Map<@Nullable Object, Integer> ids = new LinkedHashMap<>();
    private long liveEntries;
    private @Nullable FlatVector entries;

    /** What is known of one branch. */
    private static final class Source {
        final EntryCache<Translation> translations = new EntryCache<>();
        int size;

        @Nullable
        FlatVector lastMerged;
    }

    /** The pool's id for each entry of a branch. */
    private record Translation(int[] ids, boolean isIdentity) {
        int[] apply(Vector vector) {
            if (vector instanceof DictionaryVector dictionary) {
                return isIdentity ? dictionary.ids() : Gather.ints(ids, dictionary.ids());
            }
            int[] repeated = new int[vector.size()];
            Arrays.fill(repeated, ids[0]);
            return repeated;
        }
    }

    EntryPool(ColumnType type, List<Node> operands) {
        this.type = type;
        this.operands = operands;
    }

    /** The layers as one dictionary vector, or null if they are better left as they are or made flat. */
    @Nullable
    DictionaryVector merge(List<Layer> layers, int size) {
        if (layers.size() == 1 ? !wasMerged(layers.get(0)) : !allHaveEntries(layers)) {
            return null;
        }
        if (ids.size() > STALE_FACTOR * liveEntries + operands.size() + SLACK) {
            ids.clear();
            entries = null;
            sources.values().forEach(source -> source.translations.clear());
        }
        int[] merged = layers.size() == 1 ? null : new int[size];
        for (Layer layer : layers) {
            Translation translation = translationOf(layer, size);
            if (translation == null) {
                return null;
            } else if (merged == null) {
                merged = translation.apply(layer.values());
            } else {
                Scatter.ints(translation.apply(layer.values()), layer.positions(), merged);
            }
        }
        return new DictionaryVector(requireNonNull(merged), entries());
    }

    /**
     * A branch that takes all rows passes through, unless earlier batches of its dictionary were merged: going back and
     * forth between two dictionaries would defeat the caches of all that follows.
     */
    private boolean wasMerged(Layer layer) {
        Source source = sources.get(layer.branch());
        return source != null
                && layer.values() instanceof DictionaryVector dictionary
                && dictionary.entries().equals(source.lastMerged);
    }

    private boolean allHaveEntries(List<Layer> layers) {
        for (Layer layer : layers) {
            if (layer.values() instanceof FlatVector
                    || (layer.values() instanceof DictionaryVector dictionary
                            && !Vectors.hasBytes(type)
                            && dictionary.entries().size() > MOST_NUMBERS)) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Translation translationOf(Layer layer, int rows) {
        FlatVector own = layer.values() instanceof DictionaryVector dictionary
                ? dictionary.entries()
                : ((ConstantVector) layer.values()).value();
        Source source = sources.computeIfAbsent(layer.branch(), branch -> new Source());
        Translation translation = source.translations.get(own, own.size(), rows, () -> add(own));
        if (translation != null) {
            liveEntries += own.size() - source.size;
            source.size = own.size();
            source.lastMerged = own;
        }
        return translation;
    }

    private Translation add(FlatVector values) {
        int[] translated = new int[values.size()];
        boolean isIdentity = true;
        for (int i = 0; i < translated.length; i++) {
            translated[i] = idOf(Boxing.get(values, type, i));
            isIdentity &= translated[i] == i;
        }
        return new Translation(translated, isIdentity);
    }

    private int idOf(@Nullable Object value) {
        Integer known = ids.putIfAbsent(value, ids.size());
        if (known != null) {
            return known;
        }
        entries = null;
        return ids.size() - 1;
    }

    private FlatVector entries() {
        if (entries == null) {
            // Literals join at once, so that a branch that is first taken in a late batch changes nothing.
            for (Node operand : operands) {
                if (operand instanceof Node.Literal literal && !(literal.value() instanceof BooleanVector)) {
                    idOf(Boxing.get(literal.value(), type, 0));
                }
            }
            VectorBuilder builder = new VectorBuilder(type, ids.size());
            ids.keySet().forEach(builder::add);
            entries = builder.build();
        }
        return entries;
    }
}
