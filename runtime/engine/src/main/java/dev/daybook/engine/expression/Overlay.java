package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one vector of the layers of a CASE or COALESCE. Together they cover every row, and a later one wins. */
final class Overlay {
    private final ColumnType type;
    private final @Nullable EntryPool pool;

    Overlay(ColumnType type, List<Node> operands) {
        this.type = type;
        this.pool = type.kind() == ColumnType.Kind.BOOLEAN ? null : new EntryPool(type, operands);
    }

    /** A row fails if it is among {@code alreadyFailed}, or fails in any layer that has it. */
    Outcome merge(List<Layer> layers, int size, boolean @Nullable [] alreadyFailed) {
        boolean[] failed = alreadyFailed;
        for (Layer layer : layers) {
            boolean[] own = layer.outcome().failed();
            failed = Masks.union(failed, own == null ? null : Masks.spread(own, layer.positions(), size));
        }
        Vector merged = pool == null ? null : pool.merge(layers, size);
        if (merged == null) {
            merged = layers.size() == 1 ? layers.get(0).values() : mergeFlat(layers, size);
        }
        return new Outcome(merged, failed);
    }

    private FlatVector mergeFlat(List<Layer> layers, int size) {
        List<FlatVector> parts = new ArrayList<>(layers.size());
        boolean[] nulls = null;
        boolean isWide = false;
        for (Layer layer : layers) {
            FlatVector part = Vectors.flatten(layer.values());
            parts.add(part);
            isWide |= part instanceof WideVector;
            boolean[] own = part.nulls();
            if (own != null || nulls != null) {
                nulls = nulls == null ? new boolean[size] : nulls;
                Scatter.booleans(own == null ? new boolean[part.size()] : own, layer.positions(), nulls);
            }
        }
        nulls = Masks.ifAny(nulls);
        return switch (type.kind()) {
            case STRING, BINARY -> mergeBytes(layers, parts, size, nulls);
            case BOOLEAN -> {
                boolean[] values = new boolean[size];
                for (int i = 0; i < parts.size(); i++) {
                    Scatter.booleans(
                            ((BooleanVector) parts.get(i)).values(),
                            layers.get(i).positions(),
                            values);
                }
                yield new BooleanVector(values, nulls);
            }
            case DOUBLE -> {
                double[] values = new double[size];
                for (int i = 0; i < parts.size(); i++) {
                    Scatter.doubles(
                            ((DoubleVector) parts.get(i)).values(),
                            layers.get(i).positions(),
                            values);
                }
                yield new DoubleVector(values, nulls);
            }
            default -> isWide ? mergeWide(layers, parts, size) : mergeLongs(layers, parts, size, nulls);
        };
    }

    private static LongVector mergeLongs(
            List<Layer> layers, List<FlatVector> parts, int size, boolean @Nullable [] nulls) {
        long[] values = new long[size];
        for (int i = 0; i < parts.size(); i++) {
            Scatter.longs(((LongVector) parts.get(i)).values(), layers.get(i).positions(), values);
        }
        return new LongVector(values, nulls);
    }

    private FlatVector mergeWide(List<Layer> layers, List<FlatVector> parts, int size) {
        VectorBuilder all = new VectorBuilder(type, size);
        int[] sources = new int[size];
        for (int i = 0; i < parts.size(); i++) {
            int first = all.size();
            all.addAll(parts.get(i));
            Scatter.ints(Gather.range(first, all.size()), layers.get(i).positions(), sources);
        }
        return Vectors.flatten(all.build().take(sources));
    }

    /** Copies the stretch of bytes that each part uses in one piece, which is far quicker than a row at a time. */
    private BytesVector mergeBytes(List<Layer> layers, List<FlatVector> parts, int size, boolean @Nullable [] nulls) {
        List<Stretch> stretches = new ArrayList<>(parts.size());
        int total = 0;
        for (FlatVector part : parts) {
            Stretch stretch = stretchOf((BytesVector) part);
            stretches.add(stretch);
            total = Math.addExact(total, stretch.length);
        }
        BytesVector merged = new BytesVector(new byte[total], new int[size], new int[size], nulls);
        int offset = 0;
        for (int i = 0; i < stretches.size(); i++) {
            Stretch stretch = stretches.get(i);
            int[] positions = layers.get(i).positions();
            System.arraycopy(stretch.vector.data(), stretch.start, merged.data(), offset, stretch.length);
            Scatter.ints(stretch.startsAt(offset), positions, merged.starts());
            Scatter.ints(stretch.vector.lengths(), positions, merged.lengths());
            offset += stretch.length;
        }
        return merged;
    }

    private Stretch stretchOf(BytesVector vector) {
        int[] starts = vector.starts();
        int[] lengths = vector.lengths();
        int start = Integer.MAX_VALUE;
        int end = 0;
        long used = 0;
        for (int row = 0; row < starts.length; row++) {
            if (lengths[row] > 0) {
                start = Math.min(start, starts[row]);
                end = Math.max(end, starts[row] + lengths[row]);
                used += lengths[row];
            }
        }
        if (used == 0) {
            return new Stretch(vector, 0, 0);
        } else if (end - start <= 2 * used) {
            return new Stretch(vector, start, end - start);
        }
        VectorBuilder packed = new VectorBuilder(type, starts.length);
        packed.addAll(vector);
        return new Stretch((BytesVector) packed.build(), 0, (int) used);
    }

    /** A range of a vector's data that holds all of its values. */
    private record Stretch(BytesVector vector, int start, int length) {
        /** The starts once the range is copied to an offset. An empty value may have started anywhere. */
        int[] startsAt(int offset) {
            int[] starts = vector.starts();
            int[] moved = new int[starts.length];
            for (int row = 0; row < moved.length; row++) {
                moved[row] = offset + Math.min(Math.max(starts[row] - start, 0), length);
            }
            return moved;
        }
    }
}
