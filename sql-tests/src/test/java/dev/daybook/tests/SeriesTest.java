package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeriesTest extends CatalogFixture {
    private static final String FAILS_IN_FEBRUARY = "- {type: assert, condition: amount <> 20}\n";

    @Test
    void aRangeRunsEachPeriodInTurn() {
        workspace.project(REGISTER);
        assertThat(succeed("run close --period 2026-01..2026-03").out().lines())
                .containsExactly(
                        "close 2026-01: registered closed@1: 2 rows",
                        "close 2026-02: registered closed@2: 1 row",
                        "close 2026-03: registered closed@3: 1 row");
        assertThat(succeed("datasets").out()).contains("2026-01..2026-03");
    }

    @Test
    void aRangeStopsAtItsFirstFailure() {
        workspace.project(FAILS_IN_FEBRUARY + REGISTER);
        TestWorkspace.CommandResult result = command("run close --period 2026-01..2026-03 --json");
        assertThat(result.status()).isEqualTo(1);
        assertThat(json(result).get("runs").findValuesAsText("status"))
                .containsExactly("succeeded", "failed", "skipped");
        assertThat(json(result).at("/errors/0/code").asText()).isEqualTo("ASSERTION_FAILED");
        assertThat(versions("closed")).containsExactly(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2026-03..2026-01", "2026-01..2026-Q2", "2026-01..", "..", "2026-01..2026-02..2026-03"})
    void aMalformedRangeIsRefused(String range) {
        workspace.project(REGISTER);
        assertThat(refused(2, "run close --period " + range)).contains("INVALID_PERIOD");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out/o.csv", "out/{{year}}.csv"})
    void twoPeriodsCannotShareADestination(String destination) {
        workspace.project("- {type: output, destination: '" + destination + "'}");
        assertThat(refused(2, "run close --period 2026-01..2026-03")).containsOnlyOnce("needs a period token");
        assertThat(workspace.path("out")).doesNotExist();
    }

    @Test
    void aFullRefreshTakesEffectOnceWhenTheWholeRangeHasSucceeded() {
        workspace.project(REGISTER);
        succeed("run close --period 2026-01..2026-04");
        String retyped = "- {type: aggregate, keep_details: false, aggregations: [{column: n, expression: COUNT(*)}]}\n"
                + "- {type: output, register_as_dataset: closed, columns: [n]}";

        workspace.project(FAILS_IN_FEBRUARY + retyped);
        assertThat(refused(1, "run close --period 2026-01..2026-03 --full-refresh"))
                .contains("registers nothing");
        assertThat(versions("closed")).hasSize(4);
        assertThat(dataFiles()).hasSize(4);

        workspace.project(retyped);
        JsonNode result = json(succeed("run close --period 2026-01..2026-03 --full-refresh --json"));
        assertThat(result.get("outputs").findValuesAsText("dataset_version")).containsExactly("5", "5", "5");
        assertThat(shown("closed")).containsExactly("2026-01|2", "2026-02|1", "2026-03|1");
    }

    @Test
    void allRunsProjectsAfterThoseThatTheyRead() {
        chain("");
        assertThat(succeed("run --all --period 2026-01..2026-02 --dry-run").out())
                .contains("a_total 2026-02: would register total: 1 row");
        assertThat(workspace.path(".daybook")).doesNotExist();

        assertThat(succeed("run --all --period 2026-01..2026-02")
                        .out()
                        .lines()
                        .map(line -> line.substring(0, line.indexOf(':'))))
                .containsExactly(
                        "close 2026-01",
                        "a_total 2026-01",
                        "z_other 2026-01",
                        "close 2026-02",
                        "a_total 2026-02",
                        "z_other 2026-02");
        assertThat(shown("total")).containsExactly("2026-01|11.75", "2026-02|20.00");
    }

    @Test
    void allSeesTheColumnsThatAnEarlierProjectIsAboutToRegister() {
        chain("");
        succeed("run --all --period 2026-01");
        workspace.project(
                "- {type: update, assignments: [{column: twice, expression: amount * 2}]}\n- {type: output, register_as_dataset: closed}");
        project("a_total", "closed", "- {type: output, register_as_dataset: total, columns: [twice]}");
        succeed("run --all --period 2026-02 --full-refresh");
        assertThat(shown("total")).containsExactly("2026-02|40.00");
        assertThat(succeed("datasets").out()).doesNotContain("stale");
    }

    @Test
    void allFollowsAFileThatOneProjectWritesAndAnotherReads() {
        workspace
                .dataset("handover", "snapshot", "SELECT 0 AS amount")
                .project("- {type: output, destination: data/handover.parquet, columns: [amount]}");
        project("a_reader", "handover", "- {type: output, destination: out/r.parquet, columns: [amount]}");
        succeed("run --all --period 2026-02");
        assertThat(workspace.rows("out/r.parquet")).containsExactly("20.00");
    }

    @Test
    void aFaultInTheLastProjectStopsTheFirst() {
        chain("");
        project("a_total", "closed", "- {type: output, destination: out/t.csv, columns: [amout]}");
        assertThat(refused(2, "run --all --period 2026-01")).contains("COLUMN_NOT_FOUND");
        assertThat(workspace.path(".daybook")).doesNotExist();
        assertThat(workspace.path("out")).doesNotExist();
    }

    @Test
    void aFailureSkipsOnlyTheDependants() {
        chain(FAILS_IN_FEBRUARY);
        assertThat(refused(1, "run --all --period 2026-02"))
                .contains("a_total 2026-02: skipped, because close 2026-02 failed");
        assertThat(workspace.path("out/2026-02.csv")).exists();
    }

    @Test
    void aFailedRegistrationSkipsTheDependants() {
        breakRegistration();
        chain("");
        workspace.project("- {type: output, destination: out/c.csv, register_as_dataset: closed}");
        assertThat(refused(1, "run --all --period 2026-01"))
                .contains("skipped, because close 2026-01 was not registered");
        assertThat(workspace.path("out/c.csv")).exists();
    }

    @Test
    void aCycleIsNamed() {
        chain("");
        project("close", "total", "- {type: output, register_as_dataset: closed}");
        assertThat(refused(2, "run --all --period 2026-01"))
                .containsOnlyOnce("error[")
                .contains("cycle: a_total -> close -> a_total");
        assertThat(refused(2, "validate")).contains("cycle");
    }

    @Test
    void aProjectAndAllExcludeEachOther() {
        assertThat(refused(2, "run close --all")).contains("INVALID_CALL");
        assertThat(refused(2, "run")).contains("PROJECT");
    }

    @Test
    void aSliceIsStaleWhileAPeriodThatItReadHasChanged() {
        chain("");
        succeed("run --all --period 2026-01..2026-02");
        succeed("run close --period 2026-03");
        assertThat(succeed("datasets").out()).doesNotContain("stale");

        succeed("run close --period 2026-01");
        assertThat(succeed("datasets").out())
                .containsOnlyOnce("stale")
                .contains("total 2026-01 is stale: closed changed");
        assertThat(json(succeed("datasets total --json")).findValuesAsText("stale"))
                .containsExactly("true", "false");

        succeed("run a_total --period 2026-01");
        assertThat(succeed("datasets").out()).doesNotContain("stale");
    }

    private void chain(String firstOperations) {
        workspace.project(firstOperations + REGISTER);
        project("a_total", "closed", """
                - {type: aggregate, keep_details: false, aggregations: [{column: amount, expression: SUM(amount)}]}
                - {type: output, register_as_dataset: total, columns: [amount]}""");
        project("z_other", "ledger", "- {type: output, destination: 'out/{{period}}.csv'}");
    }
}
