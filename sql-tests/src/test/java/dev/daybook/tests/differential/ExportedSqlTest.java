package dev.daybook.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.Daybook;
import dev.daybook.RunRequest;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.export.Script;
import dev.daybook.planner.export.SqlExecutor;
import dev.daybook.planner.export.SqlTarget;
import dev.daybook.tests.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Runs random pipelines as exported SQL. {@code -DexportSeeds=N} runs more, and {@code -DfirstSeed=S} starts elsewhere. */
class ExportedSqlTest {
    private static final Pattern ERROR = Pattern.compile("error\\[(\\w+)]: .*?(?:operation (\\d+)|input)");

    @TempDir
    Path root;

    private record Case(
            long seed,
            String yaml,
            Expected expected,
            @Nullable Script script) {}

    private Case generate(long seed, SqlTarget target) throws IOException {
        Dice dice = new Dice(seed);
        Pipeline pipeline = RandomPipelines.withoutWindows(dice);
        Path workspace = root.resolve(String.valueOf(seed));
        String yaml = pipeline.write(Files.createDirectory(workspace), dice);
        Expected expected = Reference.run(pipeline);
        try (Daybook daybook = Daybook.open(workspace)) {
            RunRequest request = RunRequest.of(Pipeline.ID, pipeline.period()).withAllowEmpty(true);
            return new Case(seed, yaml, expected, daybook.exportSql(request, target));
        } catch (DaybookException e) {
            // A source that our own engine has to read first fails in the export itself.
            assertThat(e.code() == ErrorCode.UNSUPPORTED
                            || expected.allows(new Failure.Cause(
                                    e.faults().get(0).operation(), e.code().name())))
                    .as("seed %d: %s", seed, e.getMessage())
                    .isTrue();
            return new Case(seed, yaml, expected, null);
        }
    }

    @Test
    void duckDbGivesTheReferencesRowsAndErrorsOrIsRefused() throws IOException, SQLException {
        long first = Long.getLong("firstSeed", 100);
        int count = Integer.getInteger("exportSeeds", 30);
        int refused = 0;
        List<String> wrong = new ArrayList<>();
        for (long seed = first; seed < first + count; seed++) {
            Case each = generate(seed, SqlTarget.duckDb());
            try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
                refused += each.script() != null && runs(each, duckDb) ? 0 : 1;
            } catch (AssertionError e) {
                wrong.add("seed %d: %s%n%s".formatted(seed, e.getMessage(), each.yaml()));
            }
        }
        System.out.printf("Exported SQL: %d of %d pipelines refused%n", refused, count);
        assertThat(wrong).isEmpty();
        assertThat(refused).isLessThanOrEqualTo(count / 5);
    }

    /** False if a check met a value that DuckDB cannot compute exactly. */
    private boolean runs(Case each, Connection duckDb) throws IOException {
        RowMatcher matcher = new RowMatcher();
        Path file = root.resolve("rows.parquet");
        for (Script.Step step : each.script().steps()) {
            String sql = each.script().statement(step);
            try (Statement statement = duckDb.createStatement()) {
                statement.execute(step instanceof Script.Rows ? "COPY (" + sql + ") TO " + DuckDb.literal(file) : sql);
            } catch (SQLException e) {
                Matcher error = ERROR.matcher(e.getMessage());
                assertThat(error.find()).as("%s%nin %s", e.getMessage(), sql).isTrue();
                int operation = error.group(2) == null ? 0 : Integer.parseInt(error.group(2));
                boolean inexact = error.group(1).equals(ErrorCode.NOT_EXACT.name());
                assertThat(inexact || each.expected().allows(new Failure.Cause(operation, error.group(1))))
                        .as("%s is among %s", e.getMessage(), each.expected().possible())
                        .isTrue();
                return !inexact;
            }
            if (step instanceof Script.Rows rows) {
                compare(each, matcher, rows, List.of(file));
            }
        }
        assertThat(each.expected().ending())
                .as("it succeeded, past %s", each.expected().possible())
                .isNotEqualTo(Expected.Ending.MUST_FAIL);
        return true;
    }

    private static void compare(Case each, RowMatcher matcher, Script.Rows output, List<Path> files)
            throws IOException {
        List<List<@Nullable Object>> expected = each.expected().outputs().get(output.operation());
        if (expected == null) {
            assertThat(each.expected().ending())
                    .as("output %d was reached", output.operation())
                    .isEqualTo(Expected.Ending.UNDECIDED);
            return;
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Path file : files) {
            rows.addAll(TableFiles.read(file));
        }
        matcher.assertSame("seed " + each.seed() + ", output " + output.operation(), rows, expected);
    }

    /** Spark is slow to start, so pipelines that nothing stops are run as one job. */
    @Test
    @EnabledIfSystemProperty(named = "spark", matches = ".*")
    void sparkGivesTheReferencesRows() throws IOException, InterruptedException {
        SqlExecutor spark = ServiceLoader.load(SqlExecutor.class).findFirst().orElseThrow();
        List<Script.Step> steps = new ArrayList<>();
        Map<Script.Rows, Case> outputs = new LinkedHashMap<>();
        int wanted = Integer.getInteger("sparkSeeds", 3);
        for (long seed = Long.getLong("firstSeed", 100); wanted > 0; seed++) {
            Case each = generate(seed, spark.target());
            if (each.script() != null
                    && each.expected().ending() == Expected.Ending.COMPLETE
                    && each.expected().possible().isEmpty()) {
                wanted--;
                for (Script.Step step : each.script().steps()) {
                    if (step instanceof Script.Rows rows) {
                        Script.Rows own = new Script.Rows(
                                1000 + steps.size(), rows.operation(), rows.destination(), rows.query());
                        outputs.put(own, each);
                        steps.add(own);
                    } else {
                        steps.add(step);
                    }
                }
            }
        }

        SqlExecutor.Outcome outcome = spark.run(new SqlExecutor.Job(new Script(spark.target(), steps), root, null, 2));

        Map<Long, RowMatcher> matchers = new HashMap<>();
        for (Map.Entry<Script.Rows, Case> output : outputs.entrySet()) {
            Case each = output.getValue();
            List<Path> files = outcome.files().get(output.getKey().tree());
            assertThat(files).as("seed %d: %s", each.seed(), outcome.stop()).isNotNull();
            compare(each, matchers.computeIfAbsent(each.seed(), seed -> new RowMatcher()), output.getKey(), files);
        }
    }
}
