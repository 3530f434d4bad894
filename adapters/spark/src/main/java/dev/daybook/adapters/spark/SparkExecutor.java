package dev.daybook.adapters.spark;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.definition.Assert;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.export.Script;
import dev.daybook.planner.export.SqlExecutor;
import dev.daybook.planner.export.SqlTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has Spark's executors write each output as Parquet. Its driver sees no rows but the one that fails a check. */
public final class SparkExecutor implements SqlExecutor {
    private static final Pattern PART = Pattern.compile("part-(\\d+)-.*\\.parquet");

    /**
     * One statement of a job.
     *
     * @param check set if a row is a failure
     * @param folder set if it completes the tree's rows there
     */
    private record Statement(
            int tree,
            String sql,
            Script.@Nullable Check check,
            @Nullable Path folder) {}

    @Override
    public SqlTarget target() {
        return SqlTarget.spark();
    }

    @Override
    public Outcome run(Job job) throws IOException, InterruptedException {
        List<Statement> statements = new ArrayList<>();
        target().settings().forEach(setting -> statements.add(new Statement(0, setting, null, null)));
        for (Script.Step step : job.script().steps()) {
            statements.addAll(statements(step, job.script(), job.folder().resolve("rows-" + statements.size())));
        }
        Properties numbered = new Properties();
        statements.forEach(statement -> numbered.setProperty(String.valueOf(numbered.size()), statement.sql()));
        SparkJob.store(numbered, job.folder().resolve(SparkJob.STATEMENTS));

        String ending = SparkProcess.run(job);

        Properties progress = SparkJob.load(job.folder().resolve(SparkJob.PROGRESS));
        int done = Integer.parseInt(progress.getProperty(SparkJob.DONE, "0"));
        Map<Integer, List<Path>> files = new HashMap<>();
        for (Statement statement : statements.subList(0, done)) {
            if (statement.folder() != null) {
                files.put(statement.tree(), parts(statement.folder()));
            }
        }
        return new Outcome(files, done == statements.size() ? null : stop(statements.get(done), progress, ending));
    }

    private List<Statement> statements(Script.Step step, Script script, Path folder) {
        int tree = step.tree();
        String write = "INSERT OVERWRITE DIRECTORY %s USING parquet OPTIONS (compression 'snappy')\n%s"
                .formatted(target().text("file:" + folder), step.query());
        String written = target().parquet(folder);
        if (step instanceof Script.Check check) {
            return List.of(probe(check));
        } else if (step instanceof Script.View view) {
            // Spark's cache would keep the plan that the rows came from, and so save nothing in planning.
            Script.View stored = new Script.View(tree, view.name(), "SELECT * FROM " + written, false);
            return (view.kept() ? Stream.of(write, script.statement(stored)) : Stream.of(script.statement(view)))
                    .map(sql -> new Statement(tree, sql, null, null))
                    .toList();
        }
        Statement rows = new Statement(tree, write, null, folder);
        if (step instanceof Script.Offenders offenders && offenders.assertion().severity() == Assert.Severity.ERROR) {
            // This only spares the later trees. The caller reads the offenders, and reports them.
            String any = "SELECT 0 AS failure, 'does not hold' AS detail FROM " + written + " LIMIT 1";
            return List.of(
                    rows, probe(new Script.Check(tree, any, offenders.verdict().faults())));
        }
        return List.of(rows);
    }

    private static Statement probe(Script.Check check) {
        return new Statement(
                check.tree(), "SELECT failure || ' ' || detail FROM (" + check.query() + ") AS found", check, null);
    }

    private static Stop stop(Statement statement, Properties progress, String ending) {
        String found = progress.getProperty(SparkJob.FOUND);
        if (found == null) {
            String reason = progress.getProperty(SparkJob.ERROR, ending)
                    .lines()
                    .findFirst()
                    .orElse("");
            return new Stop(
                    statement.tree(),
                    Fault.of(ErrorCode.SPARK_FAILED, "Spark failed: " + reason).toException());
        }
        int space = found.indexOf(' ');
        Fault fault = requireNonNull(statement.check())
                .fault(Integer.parseInt(found.substring(0, space)), found.substring(space + 1));
        return new Stop(statement.tree(), fault.toException());
    }

    /** Sorted rows are written by partitions whose numbers rise with them. */
    private static List<Path> parts(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> partition(file) >= 0)
                    .sorted(Comparator.comparingInt(SparkExecutor::partition).thenComparing(Comparator.naturalOrder()))
                    .toList();
        }
    }

    private static int partition(Path file) {
        Matcher name = PART.matcher(String.valueOf(file.getFileName()));
        return name.matches() ? Integer.parseInt(name.group(1)) : -1;
    }
}
