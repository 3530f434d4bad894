package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ISourceFileCoverage;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The floor under the lines that the tests of all modules run. {@code mvn verify} runs it after them. */
class CoverageCheck {
    private static final CoverageBuilder COVERAGE = new CoverageBuilder();

    @BeforeAll
    static void mergeAllModules() throws IOException {
        ExecFileLoader recorded = new ExecFileLoader();
        for (Path file : Checkout.inEachModule("target/jacoco.exec").values()) {
            recorded.load(file.toFile());
        }
        Analyzer analyzer = new Analyzer(recorded.getExecutionDataStore(), COVERAGE);
        for (Path classes : Checkout.inEachModule("target/classes/dev/daybook").values()) {
            analyzer.analyzeAll(classes.toFile());
        }
    }

    @Test
    void atLeastFourLinesInFiveAreRun() {
        ICounter lines = COVERAGE.getBundle("daybook").getLineCounter();
        System.out.printf("Line coverage: %.1f%% of %,d%n", 100 * lines.getCoveredRatio(), lines.getTotalCount());

        assertThat(lines.getCoveredRatio()).isGreaterThanOrEqualTo(0.8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "planner/dialect/Selectors",
                "engine/convention/ColumnarFilter",
                "engine/expression/Condition",
                "planner/lowering/OutputLowering",
                "engine/convention/ColumnarProject",
                "planner/lowering/DeleteLowering",
                "planner/lowering/Rows",
                "rules/SoftDeleteToFilterRule"
            })
    void everyLineOfSelectorsProjectionAndTheDeletedFlagIsRun(String source) {
        ISourceFileCoverage file = COVERAGE.getSourceFiles().stream()
                .filter(each ->
                        (each.getPackageName() + "/" + each.getName()).equals("dev/daybook/" + source + ".java"))
                .findFirst()
                .orElseThrow();

        assertThat(IntStream.rangeClosed(file.getFirstLine(), file.getLastLine())
                        .filter(line -> file.getLine(line).getStatus() == ICounter.NOT_COVERED))
                .as("the lines of %s that no test runs", source)
                .isEmpty();
    }
}
