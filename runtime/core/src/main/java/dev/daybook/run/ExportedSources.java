package dev.daybook.run;

import com.google.common.collect.ImmutableList;
import dev.daybook.RunRequest;
import dev.daybook.adapters.io.FileStamp;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.engine.convention.ColumnarPlans;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Execution;
import dev.daybook.engine.flow.Progress;
import dev.daybook.engine.scan.ScanPlan;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.SystemFaults;
import dev.daybook.planner.export.Origin;
import dev.daybook.planner.export.PlanSql;
import dev.daybook.planner.export.SqlExecutor;
import dev.daybook.planner.export.SqlTarget;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.type.Column;
import dev.daybook.source.InPlaceScan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides how another engine gets each scan's rows. It reads plain Parquet where that lies. All else is read by our own
 * engine, so that no value is parsed, converted or checked by other rules.
 */
final class ExportedSources implements PlanSql.Origins {
    private static final int MOST_LISTED_ROWS = 10_000;

    private final SqlTarget target;
    private final Algebra algebra;
    private final @Nullable Path folder;
    private final List<Reading> readings = new ArrayList<>();
    private final Map<Path, FileStamp> stamps = new HashMap<>();

    /** A scan for our own engine, whose rows go to a file, or nowhere if they are only to be checked. */
    private record Reading(
            int tree, DatasetScan.Request scan, @Nullable FileSink file) {}

    /** Rows are staged in the folder. With none, they are listed in the script. */
    ExportedSources(SqlTarget target, Algebra algebra, @Nullable Path folder) {
        this.target = target;
        this.algebra = algebra;
        this.folder = folder;
    }

    @Override
    public Origin of(int tree, DatasetScan.Request scan) {
        InPlaceScan inPlace =
                InPlaceScan.of(scan, target, algebra.expressions()).orElse(null);
        if (inPlace != null) {
            stamps.putAll(inPlace.stamps());
            if (!inPlace.unproven().isEmpty()) {
                readings.add(new Reading(tree, scan.withColumns(inPlace.unproven()), null));
            }
            return new Origin.InPlace(inPlace.files());
        }
        List<Column> table = scan.table().columns();
        DatasetScan.Request numbered = scan.withColumns(ImmutableList.<Integer>builder()
                .addAll(scan.columns())
                .add(table.size() - 1)
                .build());
        List<Column> columns = new ArrayList<>();
        numbered.columns()
                .forEach(index -> columns.add(new Column(
                        Origin.Staged.column(columns.size()), table.get(index).type())));
        if (folder == null) {
            return list(numbered, columns);
        }
        Path path = folder.resolve("source-" + readings.size() + ".parquet");
        Destination staged = new Destination(scan.site(), path.toString(), path, SliceSink.writer(), Map.of());
        readings.add(new Reading(tree, numbered, new FileSink(staged, columns, false, null)));
        return new Origin.Staged(path);
    }

    private Origin list(DatasetScan.Request scan, List<Column> columns) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        new ScanPlan(scan, algebra.expressions()).forEachBatch(batch -> {
            if (rows.size() + batch.size() > MOST_LISTED_ROWS) {
                throw scan.site()
                        .fault(
                                ErrorCode.UNSUPPORTED,
                                "reads \"%s\", which %s might read otherwise, and which has too many rows to list in a script"
                                        .formatted(scan.table().name(), target))
                        .withHint(
                                "Register it with a project of its own, and read that. \"run --engine spark\" has no such limit.")
                        .toException();
            }
            for (int row = 0; row < batch.size(); row++) {
                List<@Nullable Object> values = new ArrayList<>();
                for (Column column : columns) {
                    values.add(Boxing.get(batch.column(values.size()), column.type(), row));
                }
                rows.add(values);
            }
        });
        return new Origin.Listed(rows);
    }

    /** Does our own engine's share of the reading. A fault in a source stops the tree that reads it. */
    Optional<SqlExecutor.Stop> read(RunRequest request) {
        List<Tree> trees = new ArrayList<>();
        for (Reading reading : readings) {
            int operation = reading.scan().site().operation();
            trees.add(new Tree(algebra.scan(reading.scan()), new Tree.Span(operation, operation), new Tree.Counted()));
        }
        Iterator<Reading> next = readings.iterator();
        try {
            Dataflow flow = ColumnarPlans.dataflow(
                    ColumnarPlans.convert(new Plan(trees, List.of()), algebra.expressions()), (tree, dataflow) -> {
                        FileSink file = next.next().file();
                        if (file == null) {
                            return worker -> batch -> {};
                        }
                        dataflow.prepare(() -> {}, file::begin);
                        return file;
                    });
            Execution.Outcome outcome = Execution.run(flow, request.threads(), Progress.IGNORED);
            files(readings.subList(0, outcome.completeTrees())).forEach(FileSink::publish);
            return Optional.ofNullable(outcome.failure())
                    .map(cause -> new SqlExecutor.Stop(
                            readings.get(outcome.completeTrees()).tree(), cause));
        } finally {
            files(readings).forEach(FileSink::close);
        }
    }

    private static Stream<FileSink> files(List<Reading> some) {
        return some.stream().flatMap(reading -> Stream.ofNullable(reading.file()));
    }

    /** The other engine reads a file once for each statement, so a check could have seen other rows than an output. */
    void checkUnchanged() {
        stamps.forEach((path, stamp) -> {
            try {
                stamp.check(path);
            } catch (IOException e) {
                throw SystemFaults.reading(path.toString(), e);
            }
        });
    }
}
