package dev.daybook.tests.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.daybook.engine.convention.ColumnarPlans;
import dev.daybook.engine.flow.Dataflow;
import dev.daybook.engine.flow.Execution;
import dev.daybook.engine.flow.Memory;
import dev.daybook.engine.flow.Progress;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.query.Query;
import dev.daybook.rules.Optimizer;
import dev.daybook.sql.QueryResult;
import dev.daybook.tests.TestWorkspace;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecursionTest {
    private static final String ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) ";

    private static Sql sql;

    @BeforeAll
    static void declare(@TempDir Path folder) {
        TestWorkspace workspace = new TestWorkspace(folder);
        workspace.dataset("links", "snapshot", "FROM (VALUES (1, 2), (2, 3), (3, 1), (7, 8)) AS v(parent, child)");
        workspace.write("graph.yaml", """
                project:
                  id: graph
                  input: {dataset_id: links}
                  operations:
                    - {type: aggregate, group_by: [], aggregations: [{column: parent, expression: MIN(child)}, {column: child, expression: MAX(parent)}]}
                    - {type: output, destination: out/graph.csv, columns: [parent, child]}
                """);
        sql = Sql.of(folder);
    }

    @Test
    void keepsEveryDigitAndMicrosecond() {
        assertThat(sql.rows("""
                WITH RECURSIVE r(i, balance, moment) AS (
                  SELECT 1, 1234567890123456789, TIMESTAMP '2026-01-31 23:59:59.999998'
                  UNION ALL SELECT i + 1, balance * 1.05, TIMESTAMPADD(MICROSECOND, 1, moment) FROM r WHERE i < 2)
                SELECT balance, moment FROM r WHERE i = 2""")).containsExactly("1296296284629629628.450000000000000000|2026-01-31 23:59:59.999999");
    }

    @Test
    void followsACycleThroughAPipelineOnce() {
        assertThat(sql.rows("""
                WITH RECURSIVE r(id) AS (
                  SELECT parent FROM TABLE(pipeline('graph', NULL)) WHERE child = 2
                  UNION SELECT child FROM r JOIN TABLE(pipeline('graph', NULL)) ON parent = id)
                SELECT id FROM r""")).containsExactlyInAnyOrder("1", "2", "3", "7", "8");
    }

    @Test
    void thePlanShowsWhichOperatorIsEnumerable() {
        assertThat(sql.explain(ENDLESS + "SELECT * FROM n"))
                .containsSubsequence("EnumerableRepeatUnion", "ColumnarProject", "PreviousRound");
    }

    @Test
    void aRunawayEndsAtALimit() {
        DaybookException failure = sql.failure(ENDLESS + "SELECT COUNT(*) FROM n");

        assertThat(failure.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
        assertThat(failure).hasMessageContaining("\"n\" after 100000 rounds");
    }

    @Test
    void cancellingStopsTheRounds() {
        try (QueryResult result = sql.prepare(ENDLESS + "SELECT i FROM n").execute(List.of())) {
            assertThat(result.next()).isNotNull();
            result.cancel();

            assertThatThrownBy(result::next).hasMessageContaining("CANCELLED");
        }
    }

    @Test
    void itsRowsCountAgainstTheMemoryBudget() {
        Algebra algebra = new Algebra();
        Query doubling = new Query(
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n, (VALUES 1, 2) AS two) SELECT * FROM n",
                "sources");
        Plan plan = doubling.plan((name, unused) -> fail("it names no table"), algebra, List.of(), LocalDateTime.MIN)
                .plan();
        Memory.Budget budget = new Memory.Budget(4 << 20);
        Dataflow flow = ColumnarPlans.dataflow(
                ColumnarPlans.convert(new Optimizer(algebra).optimizeQuery(plan), algebra.expressions()),
                budget,
                (tree, own) -> worker -> batch -> {});

        assertThat(Execution.run(flow, 1, Progress.IGNORED).failure()).hasMessageContaining("OUT_OF_MEMORY");
        assertThat(budget.used()).isZero();
    }
}
