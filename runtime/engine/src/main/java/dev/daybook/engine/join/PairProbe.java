package dev.daybook.engine.join;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Worker;
import dev.daybook.engine.lookup.Matcher;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.plan.Joining;
import java.util.Arrays;

/** One worker's end of a join that yields the columns of both sides. */
final class PairProbe implements Operator.Receiver {
    private final BuildSide right;
    private final Joining.Match match;
    private final Matcher matcher;
    private final Worker worker;
    private final Operator.Receiver next;
    /** The left rows before this one have been yielded, where unmatched ones are kept. */
    private int nextLeft;

    PairProbe(BuildSide right, Joining.Match match, Worker worker, Operator.Receiver next) {
        this.right = right;
        this.match = match;
        this.matcher = right.index().matcher();
        this.worker = worker;
        this.next = next;
    }

    @Override
    public void accept(Batch left) {
        if (right.index().isUnique() || match.kind() == Joining.Kind.SINGLE) {
            acceptSole(left, matcher.sole(left));
        } else if (match.kind().keepsUnmatchedLeft()) {
            nextLeft = 0;
            matcher.all(
                    left,
                    worker::isWanted,
                    (leftRows, rightRows) -> pad(left, leftRows, rightRows, leftRows[leftRows.length - 1] + 1));
            pad(left, new int[0], new int[0], left.size());
        } else {
            matcher.all(left, worker::isWanted, (leftRows, rightRows) -> emitPairs(left, leftRows, rightRows));
        }
    }

    private void acceptSole(Batch left, int[] matches) {
        if (!Gather.hasNegative(matches)) {
            emit(left, matches);
            return;
        }
        if (match.kind().keepsUnmatchedLeft()) {
            for (int row = 0; row < matches.length; row++) {
                if (matches[row] == Matcher.SEVERAL) {
                    throw match.site()
                            .fault(ErrorCode.BAD_DATA, Joining.SEVERAL_ROWS)
                            .toException();
                }
                matches[row] = matches[row] < 0 ? right.noRow() : matches[row];
            }
            emit(left, matches);
            return;
        }
        int[] rows = Gather.notNegative(matches);
        if (rows.length > 0) {
            emit(left.take(rows), Gather.ints(matches, rows));
        }
    }

    /** Yields the pairs, and in their places the unmatched left rows before {@code end}. */
    private void pad(Batch left, int[] leftRows, int[] rightRows, int end) {
        int[] lefts = new int[leftRows.length + end - nextLeft];
        int[] rights = new int[lefts.length];
        int size = 0;
        for (int pair = 0; nextLeft < end; nextLeft++) {
            int first = pair;
            for (; pair < leftRows.length && leftRows[pair] == nextLeft; pair++) {
                lefts[size] = nextLeft;
                rights[size++] = rightRows[pair];
            }
            if (pair == first) {
                lefts[size] = nextLeft;
                rights[size++] = right.noRow();
            }
        }
        emitPairs(left, Arrays.copyOf(lefts, size), Arrays.copyOf(rights, size));
    }

    private void emitPairs(Batch left, int[] leftRows, int[] rightRows) {
        for (int from = 0, to; from < leftRows.length && worker.isWanted(); from = to) {
            to = leftRows.length - from < 2 * Batch.TARGET_SIZE ? leftRows.length : from + Batch.TARGET_SIZE;
            emit(left.take(Arrays.copyOfRange(leftRows, from, to)), Arrays.copyOfRange(rightRows, from, to));
        }
    }

    private void emit(Batch left, int[] rightRows) {
        boolean[] matched = right.matched();
        for (int i = 0; matched.length > 0 && i < rightRows.length; i++) {
            if (rightRows[i] < matched.length && !matched[rightRows[i]]) {
                matched[rightRows[i]] = true;
            }
        }
        next.accept(left.with(right.at(rightRows)));
    }
}
