package dev.daybook.engine.window;

import com.google.common.collect.Range;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Memory;
import dev.daybook.engine.flow.Operator;
import dev.daybook.engine.flow.Worker;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.plan.Windowing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/**
 * A window whose input is read twice: first the columns that it needs, and then the others, which get the results by
 * position. Both readings have the same tasks, so the first tells where each task of the second begins.
 */
public final class RereadWindow {
    private final Windowing node;
    private final WindowResults results;
    private final Map<Place, Range<Integer>> stretches = new HashMap<>();
    private final List<Dataflow.Stage> firstStages = new ArrayList<>();
    private final List<Dataflow.Stage> secondStages = new ArrayList<>();
    private final LongAdder attached = new LongAdder();
    private int rowsSeen;

    private record Place(int stage, int task) {
        static Place of(Worker worker, List<Dataflow.Stage> reading) {
            return new Place(reading.indexOf(worker.stage()), worker.taskInStage());
        }
    }

    private RereadWindow(Windowing node, Memory memory) {
        this.node = node;
        this.results = new WindowResults(node, /* keepsInput= */ false, memory);
    }

    /** Each reading adds the stages that push its rows into the operator that it is given. */
    public static void implement(
            Windowing node, Consumer<Operator> first, Consumer<Operator> second, Dataflow flow, Operator downstream) {
        RereadWindow window = new RereadWindow(node, flow.memory());
        flow.prepare(
                () -> window.firstStages.addAll(
                        flow.stagesOf(() -> first.accept(worker -> batch -> window.note(worker, batch)))),
                window.results::compute);
        window.secondStages.addAll(
                flow.stagesOf(() -> second.accept(worker -> window.attaching(worker, worker.receiver(downstream)))));
        flow.addStep(() -> {
            window.checkUnchanged(window.attached.sum() == window.rowsSeen);
            window.results.release();
        });
    }

    private void note(Worker worker, Batch batch) {
        results.add(worker, batch);
        Place place = Place.of(worker, firstStages);
        int size = batch.size();
        worker.inOrder(0, () -> {
            stretches.merge(place, Range.closedOpen(rowsSeen, rowsSeen + size), Range::span);
            rowsSeen += size;
        });
    }

    private Operator.Receiver attaching(Worker worker, Operator.Receiver next) {
        Map<Place, Integer> done = new HashMap<>();
        return batch -> {
            Place place = Place.of(worker, secondStages);
            Range<Integer> stretch = stretches.getOrDefault(place, Range.closedOpen(0, 0));
            int end = stretch.lowerEndpoint() + done.merge(place, batch.size(), Integer::sum);
            checkUnchanged(end <= stretch.upperEndpoint());
            attached.add(batch.size());
            if (results.isComputed()) {
                next.accept(batch.with(results.at(Gather.range(end - batch.size(), end))));
            }
        };
    }

    private void checkUnchanged(boolean unchanged) {
        if (!unchanged) {
            throw node.calls()
                    .get(0)
                    .site()
                    .fault(ErrorCode.READ_FAILED, "found that its input changed while it was being read")
                    .toException();
        }
    }
}
