package dev.daybook.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.daybook.RunFailedException;
import dev.daybook.RunRequest;
import dev.daybook.RunResult;
import dev.daybook.tests.TestWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code -Dseeds=N} runs more cases, and {@code -DfirstSeed=S -Dseeds=1} repeats one. */
class DifferentialTest {
    private static final int LARGE_EVERY = 100;

    @TempDir
    Path root;

    static LongStream seeds() {
        // The large case of this hundred groups and sorts by a key with many values.
        long first = Long.getLong("firstSeed", 100);
        return LongStream.range(first, first + Long.getLong("seeds", 100));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theEngineAgreesWithTheReferenceWhateverTheRulesAndThreads(long seed) throws IOException {
        Dice dice = new Dice(seed);
        Pipeline pipeline = RandomPipelines.generate(dice, seed % LARGE_EVERY == LARGE_EVERY - 1);
        String yaml = pipeline.write(root, dice);
        Expected expected = Reference.run(pipeline);
        RunRequest request = RunRequest.of(Pipeline.ID, pipeline.period()).withAllowEmpty(true);
        for (RunRequest variant : List.of(
                request.withThreads(1),
                request.withThreads(4),
                request.withOptimized(false).withThreads(seed % 2 == 0 ? 1 : 4))) {
            try {
                check(pipeline, variant, expected);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError(
                        "seed %d, period %s, rules %s, %d threads: %s%n%s"
                                .formatted(
                                        seed,
                                        pipeline.period(),
                                        variant.optimized() ? "on" : "off",
                                        variant.threads(),
                                        e.getMessage(),
                                        yaml),
                        e);
            }
        }
    }

    private void check(Pipeline pipeline, RunRequest request, Expected expected) throws IOException {
        if (Files.exists(root.resolve("out"))) {
            MoreFiles.deleteRecursively(root.resolve("out"), RecursiveDeleteOption.ALLOW_INSECURE);
        }
        RunResult result;
        int failedAt = Integer.MAX_VALUE;
        try {
            result = new TestWorkspace(root).run(request);
            assertThat(expected.ending())
                    .as("the run succeeded, past %s at operation %d", expected.possible(), expected.last())
                    .isNotEqualTo(Expected.Ending.MUST_FAIL);
        } catch (RunFailedException e) {
            result = e.result();
            failedAt = e.faults().get(0).operation();
            assertThat(expected.allows(new Failure.Cause(failedAt, e.code().name())))
                    .as("%s is among %s", e.getMessage(), expected.possible())
                    .isTrue();
        }
        RowMatcher matcher = new RowMatcher();
        Iterator<RunResult.Output> published = result.outputs().iterator();
        for (int number = 1; number <= pipeline.steps().size(); number++) {
            if (pipeline.steps().get(number - 1) instanceof Step.Output output) {
                Path file = root.resolve(Pipeline.destination(number));
                assertThat(Files.exists(file))
                        .as("output %d is published", number)
                        .isEqualTo(number < failedAt);
                List<List<@Nullable Object>> rows = expected.outputs().get(number);
                if (number < failedAt && rows != null) {
                    assertThat(published.next().columns()).isEqualTo(output.columns());
                    matcher.assertSame("output " + number, TableFiles.read(file), rows);
                }
            }
        }
    }
}
