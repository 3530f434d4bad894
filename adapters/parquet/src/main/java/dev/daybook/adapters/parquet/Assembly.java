package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts decoded values together into a batch's vector: around its NULLs, and across the ends of pages. */
final class Assembly {
    private Assembly() {}

    /** The values in order at the rows that are not NULL, and the filler at those that are. */
    static int[] spread(int[] values, boolean[] nulls, int filler) {
        int[] spread = new int[nulls.length];
        Arrays.fill(spread, filler);
        // A value is offered to each row until one takes it, so that scattered NULLs cost no mispredicted branches.
        for (int row = 0, next = 0; next < values.length; row++) {
            int absent = nulls[row] ? 1 : 0;
            spread[row] = values[next] + absent * (filler - values[next]);
            next += 1 - absent;
        }
        return spread;
    }

    /** The values, of which there is at least one, in order at the rows that are not NULL. */
    static FlatVector withNulls(FlatVector values, boolean[] nulls) {
        if (values instanceof BytesVector bytes) {
            return new BytesVector(
                    bytes.data(), spread(bytes.starts(), nulls, 0), spread(bytes.lengths(), nulls, 0), nulls);
        }
        FlatVector spread = values.take(spread(Gather.range(0, values.size()), nulls, 0));
        if (spread instanceof LongVector longs) {
            return new LongVector(longs.values(), nulls);
        } else if (spread instanceof DoubleVector doubles) {
            return new DoubleVector(doubles.values(), nulls);
        } else if (spread instanceof WideVector wide) {
            return new WideVector(wide.values(), nulls);
        }
        boolean[] truths = ((BooleanVector) spread).values();
        for (int row = 0; row < truths.length; row++) {
            truths[row] &= !nulls[row];
        }
        return new BooleanVector(truths, nulls);
    }

    /** The pieces, which come from one chunk, one after another. */
    static Vector join(List<Vector> pieces, ColumnType type, int size) {
        if (pieces.size() == 1) {
            return pieces.get(0);
        } else if (allAre(DictionaryVector.class, pieces)) {
            return joinIds(pieces, size);
        }
        List<FlatVector> flat = new ArrayList<>();
        for (Vector piece : pieces) {
            flat.add(piece.flatten());
        }
        if (allAre(LongVector.class, flat)) {
            return joinLongs(flat, size);
        } else if (allAre(BytesVector.class, flat)) {
            return joinBytes(flat, size);
        }
        VectorBuilder joined = new VectorBuilder(type, size);
        flat.forEach(joined::addAll);
        return joined.build();
    }

    private static boolean allAre(Class<? extends Vector> kind, List<? extends Vector> pieces) {
        for (Vector piece : pieces) {
            if (!kind.isInstance(piece)) {
                return false;
            }
        }
        return true;
    }

    /** A chunk's entries only ever gain the NULL at their end, so the last piece's serve for all. */
    private static DictionaryVector joinIds(List<Vector> pieces, int size) {
        int[] ids = new int[size];
        int at = 0;
        for (Vector piece : pieces) {
            System.arraycopy(((DictionaryVector) piece).ids(), 0, ids, at, piece.size());
            at += piece.size();
        }
        return new DictionaryVector(ids, ((DictionaryVector) pieces.get(pieces.size() - 1)).entries());
    }

    private static LongVector joinLongs(List<FlatVector> pieces, int size) {
        long[] values = new long[size];
        int at = 0;
        for (FlatVector piece : pieces) {
            System.arraycopy(((LongVector) piece).values(), 0, values, at, piece.size());
            at += piece.size();
        }
        return new LongVector(values, joinNulls(pieces, size));
    }

    /** Copies from each page the one stretch that holds its slices, which is quicker than copying them one by one. */
    private static BytesVector joinBytes(List<FlatVector> pieces, int size) {
        List<Stretch> stretches = new ArrayList<>();
        long total = 0;
        for (FlatVector piece : pieces) {
            Stretch stretch = Stretch.covering((BytesVector) piece);
            stretches.add(stretch);
            total += stretch.length();
        }
        UnreadableException.check(total < Integer.MAX_VALUE - Words.SLACK, "a few rows hold more than 2 GB");
        BytesVector joined =
                new BytesVector(new byte[(int) total], new int[size], new int[size], joinNulls(pieces, size));
        int row = 0;
        int offset = 0;
        for (Stretch stretch : stretches) {
            stretch.copyTo(joined, row, offset);
            row += stretch.slices().size();
            offset += stretch.length();
        }
        return joined;
    }

    private static boolean @Nullable [] joinNulls(List<FlatVector> pieces, int size) {
        boolean[] joined = null;
        int at = 0;
        for (FlatVector piece : pieces) {
            boolean[] nulls = piece.nulls();
            if (nulls != null) {
                joined = joined == null ? new boolean[size] : joined;
                System.arraycopy(nulls, 0, joined, at, nulls.length);
            }
            at += piece.size();
        }
        return joined;
    }

    private record Stretch(BytesVector slices, int start, int length) {
        static Stretch covering(BytesVector slices) {
            int[] starts = slices.starts();
            int[] lengths = slices.lengths();
            int from = Integer.MAX_VALUE;
            int to = 0;
            for (int i = 0; i < starts.length; i++) {
                if (lengths[i] > 0) {
                    from = Math.min(from, starts[i]);
                    to = Math.max(to, starts[i] + lengths[i]);
                }
            }
            return to == 0 ? new Stretch(slices, 0, 0) : new Stretch(slices, from, to - from);
        }

        void copyTo(BytesVector target, int row, int offset) {
            int[] starts = slices.starts();
            int[] lengths = slices.lengths();
            int[] moved = target.starts();
            System.arraycopy(slices.data(), start, target.data(), offset, length);
            System.arraycopy(lengths, 0, target.lengths(), row, lengths.length);
            for (int i = 0; i < starts.length; i++) {
                moved[row + i] = lengths[i] > 0 ? starts[i] - start + offset : 0;
            }
        }
    }
}
