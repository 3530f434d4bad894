package dev.daybook.engine.flow;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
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
    private final ListMultimap<Source, Supplier<Optional<Sieve>>> sieves = ArrayListMultimap.create();
    private final Set<Integer> early = new HashSet<>();
    /** How many calls of {@link #prepare} are under way. */
    private int depth;

    private BooleanSupplier satisfied = () -> false;
    private Consumer<Stage> listener = stage -> {};
    private final Memory memory;

    /** A source and what it feeds, until that is satisfied. */
    public record Stage(int tree, Source source, Operator downstream, BooleanSupplier satisfied) {}

    public Dataflow(Memory.Budget budget) {
        memory = new Memory(budget);
    }

    public Memory memory() {
        return memory;
    }

    /** An empty dataflow whose memory counts against this one's budget. */
    public Dataflow onSameBudget() {
        return new Dataflow(memory.budget());
    }

    /** What is added from now on belongs to the next tree. */
    public void startTree(int firstOperation) {
        trees++;
        firstOperations.add(firstOperation);
    }

    public void addStage(Source source, Operator downstream) {
        listener.accept(add(source, downstream));
    }

    private Stage add(Source source, Operator downstream) {
        Stage stage = new Stage(trees - 1, source, downstream, satisfied);
        (depth > 0 ? preparations : stages).add(stage);
        return stage;
    }

    /** Adds stages, and returns them without their steps and preparations. */
    public List<Stage> stagesOf(Runnable addStages) {
        List<Stage> added = new ArrayList<>();
        Consumer<Stage> outer = listener;
        int own = depth;
        listener = outer.andThen(stage -> {
            if (depth == own) {
                added.add(stage);
            }
        });
        addStages.run();
        listener = outer;
        return added;
    }

    /** Whether nothing more is wanted of the stages that are being added. */
    public BooleanSupplier satisfied() {
        return satisfied;
    }

    /** Adds stages that stop as soon as nothing more is wanted of them. */
    public void until(BooleanSupplier done, Runnable addStages) {
        BooleanSupplier outer = satisfied;
        satisfied = () -> done.getAsBoolean() || outer.getAsBoolean();
        addStages.run();
        satisfied = outer;
    }

    /** Offers a scan, whose stage is yet to be added, a sieve that will be known when that stage starts. */
    public void addSieve(Source scan, Supplier<Optional<Sieve>> sieve) {
        sieves.put(scan, sieve);
    }

    public List<Sieve> sieves(Source scan) {
        return sieves.get(scan).stream().flatMap(sieve -> sieve.get().stream()).toList();
    }

    /** Adds the stages of a shared tree so that they run before the preparations of its readers. */
    public void prepareShared(int sharedId, Runnable addStages) {
        early.add(sharedId);
        prepare(addStages, () -> {});
    }

    /** Whether a shared tree's rows come before any reader is ready for them. */
    public boolean isEarly(int sharedId) {
        return early.contains(sharedId);
    }

    /** Adds stages that read only early shared trees, and then a last step. They all run before any row reaches this tree. */
    public void prepare(Runnable addStages, Runnable lastStep) {
        depth++;
        addStages.run();
        addStep(lastStep);
        depth--;
    }

    /** Adds work that is done once, after the stages so far. */
    public void addStep(Runnable step) {
        add(once(step), worker -> batch -> {});
    }

    /** Adds work that is done before all else. */
    void startWith(Runnable step) {
        preparations.add(0, new Stage(0, once(step), worker -> batch -> {}, () -> false));
    }

    private static Source once(Runnable step) {
        return workers -> {
            step.run();
            return List.of();
        };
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
        try {
            releases.forEach(Runnable::run);
        } finally {
            preparations.clear();
            stages.clear();
            shared.clear();
            sieves.clear();
            memory.release();
        }
    }

    /** The operator that takes the rows of a shared tree, which have the given columns. */
    public Operator share(int sharedId, List<String> columns) {
        FanOut fanOut = new FanOut(columns);
        shared.put(sharedId, fanOut);
        return fanOut;
    }

    public void read(int sharedId, List<String> columns, Operator downstream) {
        checkState(depth == 0 || isEarly(sharedId), "a shared tree cannot be read ahead of its turn");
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
