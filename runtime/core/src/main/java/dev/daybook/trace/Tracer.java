package dev.daybook.trace;

import com.google.common.base.Joiner;
import dev.daybook.RunRequest;
import dev.daybook.adapters.io.QuerySplit;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.RunRecord;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.lowering.TraceLowering;
import dev.daybook.planner.plan.Plan;
import dev.daybook.run.EmptyInputs;
import dev.daybook.run.Replay;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes one trace. */
public final class Tracer {
    private Tracer() {}

    public static Trace trace(Path root, Workspace workspace, Supplier<CatalogSnapshot> catalog, TraceRequest request) {
        RunRecord run = request.runId() == null ? null : findRun(catalog.get(), request.runId(), request.run());
        Replay replay = run == null
                ? Replay.of(root, workspace, catalog, request.run())
                : Replay.ofRun(root, workspace, catalog.get(), run);
        TraceLowering lowering = new TraceLowering(replay.project(), replay::lowering, request.where());
        replay.checkReads(lowering.reads());
        Plan plan = lowering.matchingRows();
        if (run == null) {
            EmptyInputs.check(
                    plan.expectations(),
                    request.run().allowsEmpty(),
                    replay.algebra().expressions());
        }
        Historian historian = new Historian(replay, lowering, request);
        List<NotedRow> rows = historian.fetch(plan, request.limit() + 1L);
        return new Trace(
                replay.project().id().value(),
                run == null ? request.run().period() : run.period(),
                run == null ? null : run.id(),
                rows.stream().limit(request.limit()).map(historian::history).toList(),
                rows.size() > request.limit(),
                notes(lowering, run));
    }

    private static RunRecord findRun(CatalogSnapshot catalog, String id, RunRequest asked) {
        List<RunRecord> runs =
                catalog.runs().stream().filter(run -> run.id().startsWith(id)).toList();
        if (runs.size() != 1) {
            throw Fault.of(
                            ErrorCode.INVALID_CALL,
                            (runs.isEmpty() ? "no run has" : "several runs have") + " an id that starts with \"" + id
                                    + "\"")
                    .withHint("\"daybook runs\" lists them.")
                    .toException();
        }
        RunRecord run = runs.get(0);
        if (!run.project().equals(asked.project())
                || (asked.period() != null && !asked.period().equals(run.period()))
                || (asked.asOf() != null && !asked.asOf().equals(run.asOf()))) {
            throw Fault.of(
                            ErrorCode.INVALID_CALL,
                            "run " + run.id() + " is of project \"" + run.project() + "\""
                                    + (run.period() == null ? ", with no period" : " for " + run.period())
                                    + (run.asOf() == null ? "" : " as of " + run.asOf()))
                    .withHint("Name its project, and leave out --period and --as-of.")
                    .toException();
        }
        return run;
    }

    private static List<String> notes(TraceLowering lowering, @Nullable RunRecord run) {
        List<String> notes = new ArrayList<>();
        if (lowering.conditionReadsRowId() && run == null) {
            notes.add("A generated _row_id belongs to one run. Give that run with --run.");
        }
        if (lowering.conditionReadsRowId() && !lowering.numberingOperations().isEmpty()) {
            notes.add("The rows made by operation " + Joiner.on(" or ").join(lowering.numberingOperations())
                    + " cannot be found by _row_id, since a replay numbers them anew. Use their values.");
        }
        if (run != null && run.status() != RunRecord.Status.SUCCEEDED) {
            notes.add(
                    "The run's status is \"" + run.status() + "\": it may not have published the outputs named here.");
        }
        if (run != null) {
            lowering.reads().stream()
                    .flatMap(read -> ((StoredTable) read.table()).parts().stream())
                    .filter(part -> part.splits().stream().anyMatch(QuerySplit.class::isInstance))
                    .map(StoredTable.Part::name)
                    .distinct()
                    .forEach(table -> notes.add("The database table " + table
                            + " is read as it is now, which may not be as the run found it."));
        }
        return notes;
    }
}
