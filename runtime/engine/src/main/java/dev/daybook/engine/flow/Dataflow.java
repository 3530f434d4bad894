package dev.daybook.engine.flow;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A plan's operators and the stages that feed them. A stage pushes all rows of one source as far downstream as they go,
 * into later trees too, so one scan feeds every output. Stages run in the order in which they were added, and that is
 * what gives a union its row order.
 */
public final class Dataflow {
    private final List<Stage> preparations = new ArrayList<>();
    private final List<Stage> stages = new ArrayList<>();
    private final Map<Integer, FanOut> shared = new HashMap<>();
    private final Map<Integer, AssertionSink> assertions = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<Runnable> releases = new ArrayList<>();
    private final List<Integer> firstOperations = new ArrayList<>();
    private int trees;
    private boolean preparing;
    private final Memory memory;

    record Stage(int tree, Source source, Operator downstream) {}

    public Dataflow() {
        this(Memory.Budget.HEAP);
    }

    public Dataflow(Memory.Budget budget) {
        memory = new Memory(budget);
    }

    public Memory memory() {
        return memory;
    }

    /** What is added from now on belongs to the next tree. */
    public void startTree(int firstOperation) {
        trees++;
        firstOperations.add(firstOperation);
    }

    public void addStage(Source source, Operator downstream) {
        (preparing ? preparations : stages).add(new Stage(trees - 1, source, downstream));
    }

    /** Adds stages that read no shared tree, and then a last step. They all run before any row reaches this tree. */
    public void prepare(Runnable addStages, Runnable lastStep) {
        boolean outer = preparing;
        preparing = true;
        addStages.run();
        addStep(lastStep);
        preparing = outer;
    }

    private void addStep(Runnable step) {
        addStage(
                workers -> {
                    step.run();
                    return List.of();
                },
                worker -> batch -> {});
    }

    /** Ends the tree by judging an assertion, whose sink the stages so far have fed. */
    public void judge(AssertionSink assertion) {
        assertions.put(trees - 1, assertion);
        Task verdict = (worker, receiver) -> {
            if (worker.hasAllRows()) {
                assertion.finish(warnings::add);
            }
        };
        addStage(workers -> List.of(verdict), worker -> batch -> {});
    }

    /** For how many rows or groups the assertion of a tree did not hold. */
    public long offenders(int tree) {
        return requireNonNull(assertions.get(tree)).count();
    }

    /** Of the assertions that only warn. */
    public List<String> warnings() {
        return warnings;
    }

    /** Frees something when the run ends, however it does. */
    public void atEnd(Runnable release) {
        releases.add(release);
    }

    void release() {
        releases.forEach(Runnable::run);
    }

    /** The operator that takes the rows of a shared tree, which have the given columns. */
    public Operator share(int sharedId, List<String> columns) {
        FanOut fanOut = new FanOut(columns);
        shared.put(sharedId, fanOut);
        return fanOut;
    }

    public void read(int sharedId, List<String> columns, Operator downstream) {
        checkState(!preparing, "a shared tree cannot be read ahead of its turn");
        requireNonNull(shared.get(sharedId)).add(trees - 1, columns, downstream);
    }

    List<Integer> firstOperations() {
        return firstOperations;
    }

    int trees() {
        return trees;
    }

    List<Stage> stages() {
        return Stream.concat(preparations.stream(), stages.stream()).toList();
    }
}
