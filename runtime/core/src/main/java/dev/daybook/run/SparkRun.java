package dev.daybook.run;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import dev.daybook.RunRequest;
import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.catalog.StateFolder;
import dev.daybook.engine.convention.ColumnarPlans;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.definition.Header;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.SystemFaults;
import dev.daybook.planner.export.Script;
import dev.daybook.planner.export.SqlExecutor;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.type.Column;
import dev.daybook.source.Formats;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * Has Spark compute a run's outputs and the offenders of its assertions, as Parquet files. What is left is a plan that
 * only scans those, which our own engine judges, stages and publishes like any other.
 */
final class SparkRun implements AutoCloseable {
    private final PlannedRun planned;
    private final IdentityHashMap<Output, FolderSink.Parts> parts = new IdentityHashMap<>();
    private @Nullable StagedFolder scratch;
    private SqlExecutor.@Nullable Stop stop;

    private record Computed(String name, List<Column> columns, List<Part> parts) implements StoredTable {}

    SparkRun(PlannedRun planned) {
        this.planned = planned;
    }

    /** Returns what is left to do for the trees before the first failure. */
    Plan compute() {
        StateFolder state = new StateFolder(planned.root());
        try {
            state.create();
            StagedFolder folder = StagedFolder.create(state.path().resolve("spark"));
            scratch = folder;
            return compute(planned.portable(), folder.path());
        } catch (InterruptedException | ClosedByInterruptException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (IOException e) {
            throw SystemFaults.writing("Spark's files in " + state.path().getFileName(), e);
        }
    }

    private Plan compute(Plan plan, Path folder) throws IOException, InterruptedException {
        RunRequest request = planned.request();
        SqlExecutor spark = ServiceLoader.load(SqlExecutor.class, SparkRun.class.getClassLoader())
                .findFirst()
                .orElseThrow();
        ExportedSources sources = new ExportedSources(spark.target(), planned.algebra(), folder);
        Script script = SqlExport.write(planned, plan, spark.target(), sources);
        stop = sources.read(request).orElse(null);
        int readable = stop == null ? plan.trees().size() : stop.tree();
        List<Script.Step> steps =
                script.steps().stream().filter(step -> step.tree() < readable).toList();
        if (steps.isEmpty()) {
            return plan.withTrees(List.of());
        }
        SqlExecutor.Outcome outcome = spark.run(new SqlExecutor.Job(
                new Script(script.target(), steps), folder, request.sparkMaster(), request.threads()));
        sources.checkUnchanged();
        stop = outcome.stop() == null ? stop : outcome.stop();
        List<Tree> left = new ArrayList<>();
        for (Map.Entry<Integer, List<Path>> files : new TreeMap<>(outcome.files()).entrySet()) {
            Tree tree = plan.trees().get(files.getKey());
            left.add(tree.withRoot(rows(tree, files.getValue())));
        }
        return ColumnarPlans.convert(plan.withTrees(left), planned.expressions());
    }

    private RelNode rows(Tree tree, List<Path> files) throws IOException {
        Algebra algebra = planned.algebra();
        List<Column> columns = Algebra.columns(tree.root());
        List<StoredTable.Part> opened = new ArrayList<>();
        long rows = 0;
        for (Path path : files) {
            String name = path.toString();
            DataFile file = Formats.loader(name).open(new LoadRequest(path, name, List.of(), Map.of()));
            checkState(
                    columns.isEmpty()
                            || Lists.transform(file.columns(), Column::type)
                                    .equals(Lists.transform(columns, Column::type)),
                    "Spark wrote %s, and not %s",
                    file.columns(),
                    columns);
            opened.add(new StoredTable.Part(
                    name, "parquet", file.splits(), algebra.expressions().bool(true)));
            rows += file.splits().stream()
                    .mapToLong(split -> split.rowCount().orElseThrow())
                    .sum();
        }
        if (tree.target() instanceof Tree.Written written && isFinished(written.output())) {
            parts.put(written.output(), new FolderSink.Parts(files, rows));
            return algebra.empty(tree.root().getRowType());
        }
        Header header = tree.target() instanceof Tree.Checked checked
                ? checked.assertion().header()
                : ((Tree.Written) tree.target()).output().header();
        return algebra.scan(new Computed("Spark", columns, opened), header.site());
    }

    /** Whether Spark's files are all that an output asks for. */
    private boolean isFinished(Output output) {
        return output.registerAs() == null
                && output.options().isEmpty()
                && planned.destination(output).filter(Destination::isFolder).isPresent();
    }

    /** The files that become an output's folder as they are. */
    FolderSink.Parts parts(Output output) {
        return parts.getOrDefault(output, FolderSink.Parts.NONE);
    }

    /** What stopped the trees that {@link #compute} left out. */
    @Nullable
    DaybookException failure() {
        return stop == null ? null : stop.cause();
    }

    @Override
    public void close() {
        StagedFile.discard(scratch);
    }
}
