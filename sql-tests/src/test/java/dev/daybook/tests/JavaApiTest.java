package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.daybook.Daybook;
import dev.daybook.RunRequest;
import dev.daybook.RunResult;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaApiTest {
    private final TestWorkspace workspace;

    JavaApiTest(@TempDir Path root) {
        workspace = new TestWorkspace(root)
                .dataset("ledger", "period", "SELECT range AS id, '2026-0' || (1 + range % 4) AS _period FROM range(8)")
                .project("- {type: output, destination: \"out/{{period}}.csv\", columns: [id]}");
    }

    @Test
    void oneInstanceRunsSeveralPeriodsAtOnce() {
        try (Daybook daybook = Daybook.open(workspace.path(""))) {
            List<CompletableFuture<RunResult>> runs = IntStream.rangeClosed(1, 4)
                    .mapToObj(month -> CompletableFuture.supplyAsync(
                            () -> daybook.run("close", "2026-0" + month), work -> new Thread(work).start()))
                    .toList();

            assertThat(runs.stream().map(run -> run.join().runId())).hasSize(4).doesNotHaveDuplicates();
        }
        assertThat(workspace.rows("out/*.csv")).containsExactly("0", "4", "1", "5", "2", "6", "3", "7");
    }

    @Test
    void eachCallReadsTheDefinitionsAfresh() {
        try (Daybook daybook = Daybook.open(workspace.path(""))) {
            assertThat(daybook.validate()).isEmpty();
            workspace.project("- {type: delete, selector: nothing}");

            assertThat(daybook.validate())
                    .extracting(Fault::code, Fault::operation)
                    .containsExactly(tuple(ErrorCode.COLUMN_NOT_FOUND, 1));
        }
    }

    @Test
    void progressEndsAtItsTotal() {
        List<Long> remaining = new ArrayList<>();

        workspace.run(RunRequest.of("close", "2026-01")
                .withThreads(1)
                .withProgress((done, total) -> remaining.add(total - done)));

        assertThat(remaining).isSortedAccordingTo(Comparator.reverseOrder()).endsWith(0L);
        assertThat(remaining.get(0)).isPositive();
    }

    @Test
    void aClosedInstanceRefusesWork() {
        Daybook daybook = Daybook.open(workspace.path(""));
        daybook.close();

        assertThatThrownBy(daybook::validate).isInstanceOf(IllegalStateException.class);
    }
}
