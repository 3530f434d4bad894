package dev.daybook.engine.window;

import com.google.common.primitives.Longs;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.engine.sort.Concatenation;
import dev.daybook.engine.sort.Ranks;
import dev.daybook.engine.sort.RowOrder;
import dev.daybook.planner.plan.WindowCall;
import dev.daybook.planner.type.ColumnType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Consecutive whole partitions in sorted order: the piece of a window that one thread works on. */
final class Partitions {
    private final Batch input;
    private final int[] rows;
    private final int[] starts;
    private final int[] peerStarts;
    private final int[] peerEnds;
    private final boolean descending;

    /** The partitions start at the given places of the order; the last of these ends them. */
    Partitions(Batch input, RowOrder order, int[] places, boolean descending) {
        int first = places[0];
        this.input = input;
        this.descending = descending;
        this.rows = Arrays.copyOfRange(order.rows(), first, places[places.length - 1]);
        this.starts = Arrays.stream(places).map(place -> place - first).toArray();
        peerStarts = new int[rows.length];
        peerEnds = new int[rows.length];
        for (int i = 0, start = 0; i < rows.length; i++) {
            start = order.startsRun(first + i) ? i : start;
            peerStarts[i] = start;
        }
        for (int i = rows.length - 1, end = rows.length; i >= 0; i--) {
            peerEnds[i] = end;
            end = peerStarts[i] == i ? i : end;
        }
    }

    /** Work on one partition, which lies from {@code start} up to {@code end}. */
    interface PartitionWork {
        void run(int start, int end);
    }

    int size() {
        return rows.length;
    }

    /** The input row at each place. */
    int[] rows() {
        return rows;
    }

    int peerStart(int place) {
        return peerStarts[place];
    }

    int peerEnd(int place) {
        return peerEnds[place];
    }

    FlatVector column(int index) {
        return input.column(index).take(rows).flatten();
    }

    void forEach(PartitionWork work) {
        for (int partition = 0; partition + 1 < starts.length; partition++) {
            work.run(starts[partition], starts[partition + 1]);
        }
    }

    /** For each place, where its frame starts, or else the place after its end. A frame may end before it starts. */
    int[] edges(WindowCall.Bound bound, boolean isEnd) {
        if (bound instanceof WindowCall.Peer) {
            return isEnd ? peerEnds : peerStarts;
        }
        int[] edges = new int[rows.length];
        if (bound instanceof WindowCall.Offset offset) {
            long shift = Longs.constrainToRange(offset.rows(), -Integer.MAX_VALUE, Integer.MAX_VALUE) + (isEnd ? 1 : 0);
            forEach((start, end) -> {
                for (int i = start; i < end; i++) {
                    edges[i] = (int) Math.max(start, Math.min(end, i + shift));
                }
            });
        } else if (bound instanceof WindowCall.Groups groups) {
            long shift =
                    Longs.constrainToRange(groups.count(), -Integer.MAX_VALUE, Integer.MAX_VALUE) + (isEnd ? 1 : 0);
            forEach((start, end) -> {
                int[] runs = IntStream.rangeClosed(start, end)
                        .filter(i -> i == end || peerStarts[i] == i)
                        .toArray();
                for (int run = 0; run + 1 < runs.length; run++) {
                    Arrays.fill(
                            edges,
                            runs[run],
                            runs[run + 1],
                            runs[(int) Longs.constrainToRange(run + shift, 0, runs.length - 1)]);
                }
            });
        } else if (bound instanceof WindowCall.Tighter both) {
            int[] own = edges(both.bound(), isEnd);
            int[] limits = edges(both.limit(), isEnd);
            Arrays.setAll(edges, i -> isEnd ? Math.min(own[i], limits[i]) : Math.max(own[i], limits[i]));
        } else if (bound instanceof WindowCall.Reach reach) {
            reach(reach, isEnd, edges);
        } else {
            forEach((start, end) -> Arrays.fill(edges, start, end, isEnd ? end : start));
        }
        return edges;
    }

    private void reach(WindowCall.Reach reach, boolean isEnd, int[] edges) {
        FlatVector keys = column(reach.key());
        ColumnType layout =
                keys instanceof DoubleVector ? ColumnType.DOUBLE : ColumnType.decimal(ColumnType.MAX_PRECISION, 0);
        int size = rows.length;
        long[] ranks = Ranks.of(Concatenation.of(List.of(keys, column(reach.limit())), layout, 2 * size)
                .flatten());
        int sign = descending ? -1 : 1;
        int tolerance = isEnd ? 1 : 0;
        forEach((start, end) -> {
            int low = keys.isNull(start) ? peerEnds[start] : start;
            int high = keys.isNull(end - 1) ? peerStarts[end - 1] : end;
            int edge = low;
            for (int i = start; i < end; i++) {
                if (keys.isNull(i)) {
                    edges[i] = isEnd ? peerEnds[i] : peerStarts[i];
                    continue;
                }
                // Adding months to the last days of one can take a later moment to an earlier limit.
                while (edge > low && sign * Long.compare(ranks[edge - 1], ranks[size + i]) >= tolerance) {
                    edge--;
                }
                while (edge < high && sign * Long.compare(ranks[edge], ranks[size + i]) < tolerance) {
                    edge++;
                }
                edges[i] = edge;
            }
        });
    }
}
