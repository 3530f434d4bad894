package dev.daybook.engine.scan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.QuerySplit;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.StoredChunk;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Sieve;
import dev.daybook.engine.flow.Source;
import dev.daybook.engine.flow.StoredRows;
import dev.daybook.engine.flow.Task;
import dev.daybook.engine.flow.Worker;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** The splits that a scan has to read, and for each the part of the filter that its statistics do not settle. */
public final class ScanPlan implements Source {
    /** A guess at the bytes of a row, for splits that cannot tell their number of rows. */
    private static final int BYTES_PER_ROW = 64;

    /** Smaller splits are better merged than copied: each would bring its own dictionaries. */
    private static final int MIN_COPIED_ROWS = 1 << 13;

    private static final int MAX_WHOLE_ROWS = 2 * Task.MAX_ROWS;

    /** A compressed page, the same decoded, and a dictionary, in the average column. */
    private static final long BYTES_PER_OPEN_COLUMN = 3 << 19;

    private static final int LEAST_SPLITS_TO_SAMPLE = 4;
    private static final int SPLITS_FOR_EACH_SAMPLED = 32;

    private final DatasetScan.Request request;
    private final StoredTable table;
    private final List<Piece> pieces = new ArrayList<>();
    private final Set<Split> kept = Sets.newIdentityHashSet();
    private int filesKept;

    /** A split to read, with the conditions to apply to it one after another. */
    record Piece(String file, Split split, List<RexNode> conditions, List<Sieve> sieves) {
        long rows() {
            return split.rowCount().orElse(split.byteSize() / BYTES_PER_ROW);
        }

        boolean isCounted() {
            return conditions.isEmpty() && split.rowCount().isPresent();
        }

        Stream<Piece> divided(int rowsEach) {
            return split.divided(rowsEach).stream().map(part -> new Piece(file, part, conditions, sieves));
        }
    }

    /** How many of a table's files or splits are read. */
    public record Share(int kept, int total) {
        @Override
        public String toString() {
            return kept + " of " + total;
        }
    }

    public ScanPlan(DatasetScan.Request request, Expressions expressions) {
        this.request = request;
        this.table = (StoredTable) request.table();
        List<RexNode> asked = Terms.of(expressions, request.filter());
        for (StoredTable.Part part : table.parts()) {
            List<RexNode> terms = new ArrayList<>(Terms.of(expressions, part.restriction()));
            terms.addAll(asked);
            int before = pieces.size();
            part.splits().forEach(split -> consider(part, split, terms, expressions));
            filesKept += pieces.size() > before ? 1 : 0;
        }
    }

    private ScanPlan(DatasetScan.Request request, List<Piece> pieces) {
        this.request = request;
        this.table = (StoredTable) request.table();
        this.pieces.addAll(pieces);
    }

    private void consider(StoredTable.Part part, Split split, List<RexNode> terms, Expressions expressions) {
        if (split.rowCount().orElse(1) == 0) {
            return;
        }
        Bounds bounds = new Bounds(split::statistics);
        List<RexNode> conditions = new ArrayList<>();
        List<RexNode> fallible = new ArrayList<>();
        for (RexNode term : terms) {
            Bounds.Verdict verdict = bounds.judge(term);
            if (verdict == Bounds.Verdict.NONE) {
                return;
            } else if (verdict == Bounds.Verdict.SOME) {
                (Failures.canFail(term) ? fallible : conditions).add(term);
            }
        }
        kept.add(split);
        if (!fallible.isEmpty()) {
            // Last and together, since any other term may be what guards one of them.
            conditions.add(expressions.and(fallible));
        }
        pieces.add(new Piece(
                part.name(),
                split instanceof QuerySplit query ? query.where(RowFilters.of(conditions)) : split,
                rangesJoined(conditions, expressions),
                List.of()));
    }

    /** The table's splits that statistics do not rule out, by identity. */
    public Set<Split> keptSplits() {
        return kept;
    }

    /** Both ends of a range make one condition, which a dictionary answers in one pass over the rows. */
    private static List<RexNode> rangesJoined(List<RexNode> conditions, Expressions expressions) {
        List<RexNode> joined = new ArrayList<>();
        for (RexNode condition : conditions) {
            int last = joined.size() - 1;
            if (last >= 0
                    && isBound(condition)
                    && isBound(joined.get(last))
                    && Terms.columnsOf(List.of(condition, joined.get(last))).cardinality() == 1) {
                joined.set(last, expressions.and(List.of(joined.get(last), condition)));
            } else {
                joined.add(condition);
            }
        }
        return joined;
    }

    private static boolean isBound(RexNode condition) {
        return condition.isA(SqlKind.ORDER_COMPARISON) && !Failures.canFail(condition);
    }

    /** The number of rows, if statistics settle the filter for every split. */
    public OptionalLong knownRows() {
        return pieces.stream().allMatch(Piece::isCounted)
                ? OptionalLong.of(pieces.stream().mapToLong(Piece::rows).sum())
                : OptionalLong.empty();
    }

    /** One column of the few splits that may hold its greatest or least values; empty if they are unknown, or too large a share. */
    public Optional<Source> foremost(int column, boolean greatest) {
        IdentityHashMap<Piece, Object> bounds = new IdentityHashMap<>();
        for (Piece piece : pieces) {
            ColumnStatistics values = piece.split().statistics(column);
            Object bound = greatest ? values.max() : values.min();
            if (bound != null) {
                bounds.put(piece, bound);
            }
        }
        if (bounds.size() < LEAST_SPLITS_TO_SAMPLE) {
            return Optional.empty();
        }
        Comparator<Piece> order = Comparator.comparing(piece -> requireNonNull(bounds.get(piece)), Values::compare);
        List<Piece> best = pieces.stream()
                .filter(bounds::containsKey)
                .sorted(greatest ? order.reversed() : order)
                .limit(1 + bounds.size() / SPLITS_FOR_EACH_SAMPLED)
                .toList();
        return Optional.of(new ScanPlan(request.withColumns(List.of(column)), best));
    }

    public Share files() {
        return new Share(filesKept, table.parts().size());
    }

    public Share splits() {
        return new Share(
                pieces.size(),
                table.parts().stream().mapToInt(part -> part.splits().size()).sum());
    }

    /** The statements that are sent to databases. */
    public List<String> remoteSql() {
        List<String> statements = new ArrayList<>();
        for (Piece piece : pieces) {
            if (piece.split() instanceof QuerySplit query) {
                statements.add(query.sql(Terms.columnsOf(piece.conditions())
                        .union(ImmutableBitSet.of(request.columns()))
                        .toArray()));
            }
        }
        return statements;
    }

    public List<String> formats() {
        return table.parts().stream().map(StoredTable.Part::format).distinct().toList();
    }

    /** Reads no further than the first row that passes, and not at all where statistics prove that one does. */
    public boolean hasRows() {
        return pieces.stream().anyMatch(Piece::isCounted)
                || pieces.stream()
                        .anyMatch(piece ->
                                !read(piece, ImmutableBitSet.of(), batch -> false, work -> true, cursor -> true));
    }

    /** Reads all rows on the calling thread. */
    public void forEachBatch(Consumer<Batch> consumer) {
        Predicate<Batch> all = batch -> {
            consumer.accept(batch);
            return true;
        };
        pieces.forEach(piece -> read(piece, ImmutableBitSet.of(), all, work -> true, cursor -> true));
    }

    @Override
    public long work() {
        return pieces.stream().mapToLong(piece -> piece.split().byteSize()).sum();
    }

    @Override
    public List<Task> tasks(int workers) {
        return tasks(workers, pieces);
    }

    /** The same scan, which may leave out rows that do not pass the sieves. */
    public Source sifted(Supplier<List<Sieve>> sieves) {
        return new Source() {
            @Override
            public List<Task> tasks(int workers) {
                List<Sieve> known = sieves.get();
                return ScanPlan.this.tasks(
                        workers,
                        pieces.stream()
                                .filter(piece -> known.stream()
                                        .allMatch(sieve -> Bounds.mayEqual(
                                                piece.split().statistics(sieve.column()), sieve.keys())))
                                .map(piece -> new Piece(piece.file(), piece.split(), piece.conditions(), known))
                                .toList());
            }

            @Override
            public long work() {
                return ScanPlan.this.work();
            }
        };
    }

    private List<Task> tasks(int workers, List<Piece> wanted) {
        int rows = Task.rowsEach(wanted.stream().mapToLong(Piece::rows).sum(), workers);
        // Whole splits are cheaper to read and can be copied, so only those that would leave workers idle are cut.
        long limit = wanted.size() < workers ? 2L * Task.MIN_ROWS : MAX_WHOLE_ROWS;
        List<Piece> divided = wanted.stream()
                .flatMap(piece -> piece.rows() > limit ? piece.divided(rows) : Stream.of(piece))
                .toList();
        return Task.grouping(divided, Piece::rows, workers, this::run);
    }

    private void run(List<Piece> own, Worker worker, Operator.Receiver receiver) {
        Predicate<Batch> push = batch -> {
            receiver.accept(batch);
            return true;
        };
        LongPredicate advance = work -> {
            worker.advance(work);
            return worker.isWanted();
        };
        for (Piece piece : own) {
            long bytes = Math.min(
                    piece.split().byteSize(),
                    BYTES_PER_OPEN_COLUMN * request.columns().size());
            try {
                if (!read(
                        piece,
                        announce(piece, receiver),
                        push,
                        advance,
                        cursor -> worker.buffers().hold(bytes, cursor::forgetPages))) {
                    return;
                }
            } finally {
                worker.buffers().drop();
            }
        }
    }

    /** The scan's columns that need not be decoded, because all who want them copy their chunks. */
    private ImmutableBitSet announce(Piece piece, Operator.Receiver receiver) {
        long rows = piece.split().rowCount().orElse(0);
        Map<Integer, StoredChunk> chunks = new HashMap<>();
        if (piece.conditions().isEmpty() && piece.sieves().isEmpty() && rows >= MIN_COPIED_ROWS) {
            for (int column = 0; column < request.columns().size(); column++) {
                int position = column;
                piece.split().chunk(request.columns().get(column)).ifPresent(chunk -> chunks.put(position, chunk));
            }
        }
        return chunks.isEmpty() ? ImmutableBitSet.of() : receiver.announce(new StoredRows(rows, chunks));
    }

    /** Whether the piece was read to its end; any callback stops it by returning false. */
    private boolean read(
            Piece piece,
            ImmutableBitSet spared,
            Predicate<Batch> consumer,
            LongPredicate progress,
            Predicate<SplitCursor> beforeBatch) {
        long unreported = piece.split().byteSize();
        try (SplitCursor cursor = new SplitCursor(piece, request)) {
            for (int rows = cursor.advance(); rows > 0; rows = cursor.advance()) {
                if (!beforeBatch.test(cursor)) {
                    return false;
                }
                Batch batch = cursor.selected(spared);
                long work = Math.min(unreported, piece.split().byteSize() * rows / Math.max(1, piece.rows()));
                unreported -= work;
                if ((batch != null && !consumer.test(batch)) || !progress.test(work)) {
                    return false;
                }
            }
        } catch (IOException e) {
            throw SplitCursor.unreadable(piece, request, e);
        }
        return progress.test(unreported);
    }
}
