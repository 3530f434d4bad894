package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.daybook.RunFailedException;
import dev.daybook.RunRequest;
import dev.daybook.RunResult;
import dev.daybook.engine.convention.ColumnarPlans;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.DeepThreads;
import dev.daybook.engine.flow.Execution;
import dev.daybook.engine.flow.Memory;
import dev.daybook.engine.flow.Operator;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Executes a planned run once, and publishes the outputs before the first failure, in order. */
public final class Run {
    private final PlannedRun planned;
    private final Registrar registrar;
    private final RunRequest request;
    private final @Nullable SparkRun spark;
    private final IdentityHashMap<Tree, OutputSink> sinks = new IdentityHashMap<>();
    private final IdentityHashMap<Tree, LongAdder> counts = new IdentityHashMap<>();
    private final List<RunResult.Output> published = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private Plan plan;
    private List<Duration> times = List.of();

    private IntToLongFunction offenders = tree -> 0;

    /** A run that leaves the catalog alone, as a dry run does. */
    public Run(PlannedRun planned) {
        this(planned, Registrar.NONE);
    }

    Run(PlannedRun planned, Registrar registrar) {
        this.registrar = registrar;
        this.planned = planned;
        this.request = planned.request();
        this.spark = request.runsOnSpark() ? new SparkRun(planned) : null;
        this.plan = spark == null ? planned.columnar() : planned.logical();
    }

    /** Throws {@link RunFailedException} if it stops short. */
    public RunResult execute() {
        try {
            warnings.addAll(EmptyInputs.check(plan.expectations(), request.allowsEmpty(), planned.expressions()));
            if (spark != null) {
                plan = spark.compute();
            }
            Dataflow flow = ColumnarPlans.dataflow(plan, this::sink);
            Execution.Outcome outcome = Execution.run(flow, request.threads(), request.progress()::update);
            times = outcome.times();
            warnings.addAll(flow.warnings());
            offenders = flow::offenders;
            registrar.beforePublishing();
            for (Tree tree : plan.trees().subList(0, outcome.completeTrees())) {
                OutputSink sink = sinks.get(tree);
                if (sink != null) {
                    published.add(publish(sink));
                }
            }
            DaybookException failure = outcome.failure() == null && spark != null ? spark.failure() : outcome.failure();
            if (failure != null) {
                throw failure;
            }
            return result(RunResult.Status.SUCCEEDED);
        } catch (DaybookException e) {
            throw failed(Thread.currentThread().isInterrupted() ? cancelled() : e);
        } catch (CancellationException e) {
            throw failed(cancelled());
        } catch (OutOfMemoryError e) {
            throw failed(Memory.exhausted());
        } finally {
            Lists.reverse(plan.trees()).stream()
                    .map(sinks::get)
                    .filter(Objects::nonNull)
                    .forEach(OutputSink::close);
            if (spark != null) {
                spark.close();
            }
        }
    }

    /**
     * An interrupt closes a channel in the middle of whatever it does. So it is heeded between outputs, and cannot part a
     * destination from its registration or its record.
     */
    private RunResult.Output publish(OutputSink sink) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        return DeepThreads.await(CompletableFuture.supplyAsync(
                () -> sink.publish((name, cause) -> warnings.add("\"" + name + "\" is not registered: "
                        + cause.faults().get(0).message())),
                DeepThreads::start));
    }

    public Plan plan() {
        return plan;
    }

    /** The rows that a counted tree had. */
    public long count(Tree tree) {
        return requireNonNull(counts.get(tree)).sum();
    }

    /** The rows or groups for which the assertion of the tree at this position did not hold. */
    public long offenders(int tree) {
        return offenders.applyAsLong(tree);
    }

    /** Each tree's share of the work. */
    public List<Duration> times() {
        return times;
    }

    private Operator sink(Tree tree, Dataflow flow) {
        if (tree.target() instanceof Tree.Written written) {
            OutputSink sink = new OutputSink(
                    written.output(),
                    Algebra.columns(tree.root()),
                    planned,
                    registrar,
                    spark == null ? FolderSink.Parts.NONE : spark.parts(written.output()));
            sinks.put(tree, sink);
            flow.prepare(() -> {}, sink::begin);
            return sink;
        }
        LongAdder count = new LongAdder();
        counts.put(tree, count);
        return worker -> batch -> count.add(batch.size());
    }

    private static DaybookException cancelled() {
        return Fault.of(ErrorCode.CANCELLED, "the run was cancelled").toException();
    }

    private RunFailedException failed(DaybookException cause) {
        return new RunFailedException(cause, result(RunResult.Status.FAILED));
    }

    private RunResult result(RunResult.Status status) {
        return new RunResult(planned.id(), status, published, warnings);
    }
}
