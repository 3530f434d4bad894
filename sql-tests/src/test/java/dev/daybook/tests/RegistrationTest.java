package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybook.RunResult;
import dev.daybook.catalog.DatasetVersion;
import dev.daybook.catalog.RegisteredColumn;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegistrationTest extends CatalogFixture {
    private static final String BOTH =
            "- {type: output, destination: 'out/{{period}}.%s', register_as_dataset: closed, columns: [account, amount]}";

    @Test
    void aRegisteredOutputIsFoundByNameVersionAndId() {
        workspace.project(REGISTER);
        RunResult.Output output = workspace.run().outputs().get(0);

        DatasetVersion found = catalog(catalog -> catalog.find("closed")).orElseThrow();
        assertThat(output)
                .isEqualTo(new RunResult.Output(1, null, 2, List.of("account", "amount"), "closed", 1, found.id()));
        assertThat(found.columns())
                .containsExactly(
                        new RegisteredColumn("account", ColumnType.STRING, "Ledger account"),
                        new RegisteredColumn("amount", ColumnType.decimal(18, 2), ""));
        assertThat(workspace.run().outputs().get(0).datasetVersion()).isEqualTo(2);
        assertThat(catalog(catalog -> catalog.find("closed", 1)).orElseThrow()).isEqualTo(found);
        assertThat(catalog(catalog -> catalog.findById(found.id())).orElseThrow())
                .isEqualTo(found);
    }

    @Test
    void theCommandLineNamesTheVersion() {
        workspace.project(BOTH.formatted("csv"));
        assertThat(succeed("run close --period 2026-01").out().lines())
                .containsExactly("wrote out/2026-01.csv: 2 rows", "registered closed@1: 2 rows");
        JsonNode output = json(succeed("run close --period 2026-02 --json")).at("/outputs/0");
        assertThat(output.get("dataset_id").asText()).isEqualTo("closed");
        assertThat(output.get("dataset_version").asInt()).isEqualTo(2);
        assertThat(succeed("datasets").out()).containsPattern("closed +2 +close +3 +2026-01, 2026-02");
        assertThat(succeed("datasets closed").out()).contains("Ledger account", "decimal(18,2)", "_period");
        assertThat(refused(2, "datasets closd")).contains("DATASET_NOT_FOUND", "closed");
    }

    @Test
    void aRerunReplacesItsOwnPeriodAndLeavesOldVersionsAlone() {
        workspace.project(REGISTER);
        succeed("run close --period 2026-01..2026-02");
        ledger("2026-01,cash,10.50");
        workspace.run();

        assertThat(shown("closed")).containsExactly("2026-01|cash|10.50", "2026-02|cash|20.00");
        assertThat(shown("closed@1")).containsExactly("2026-01|cash|10.50", "2026-01|rent|1.25");
        assertThat(dataFiles()).hasSize(3);

        succeed("run close --period 2026-02 --allow-empty");
        assertThat(shown("closed")).containsExactly("2026-01|cash|10.50");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void overwritingTheDestinationLeavesTheVersion(String format) {
        workspace.project(BOTH.formatted(format)).run();
        assertThat(workspace.rows("out/2026-01." + format, "account")).containsExactly("cash", "rent");
        workspace.write("out/2026-01." + format, "scribble");
        assertThat(shown("closed")).containsExactly("2026-01|cash|10.50", "2026-01|rent|1.25");
    }

    @Test
    void aParquetDestinationAndItsSliceHaveTheSameBytes() {
        workspace.dataset(
                "ledger",
                "period",
                "SELECT '2026-01' AS _period, i::VARCHAR AS account, i AS amount FROM range(300000) t(i)",
                "ROW_GROUP_SIZE 100000");
        delete("data/ledger.csv");
        workspace.project(BOTH.formatted("parquet")).run();
        String slice = ".daybook/data/" + dataFiles().get(0);
        assertThat(workspace.path(slice)).hasSameBinaryContentAs(workspace.path("out/2026-01.parquet"));
        assertThat(workspace.rows(slice, "SUM(amount)")).containsExactly("44999850000");
    }

    @Test
    void aFailedWriteRegistersNothing() {
        workspace.write("out", "a file").project(BOTH.formatted("csv"));
        assertThat(workspace.failure().code()).isEqualTo(ErrorCode.WRITE_FAILED);
        assertThat(versions("closed")).isEmpty();
        assertThat(dataFiles()).isEmpty();
    }

    @Test
    void aCheckpointIsRegisteredThoughALaterOperationFails() {
        workspace.project(REGISTER + """

                - {type: update, assignments: [{column: x, expression: 1 / (amount - 1.25)}]}
                - {type: output, register_as_dataset: later}""");
        assertThat(workspace.failure().code()).isEqualTo(ErrorCode.DIVISION_BY_ZERO);
        assertThat(versions("closed")).containsExactly(1);
        assertThat(versions("later")).isEmpty();
        assertThat(dataFiles()).hasSize(1);
    }

    @Test
    void aFailedRegistrationIsAWarningOnlyAfterAGoodWrite() {
        breakRegistration();
        RunResult result = workspace.project(BOTH.formatted("parquet")).run();
        assertThat(result.warnings()).singleElement().asString().contains("not registered", "no room");
        assertThat(result.outputs().get(0).datasetId()).isNull();
        assertThat(workspace.rows("out/2026-01.parquet")).hasSize(2);

        assertThat(workspace.project(REGISTER).failure().code()).isEqualTo(ErrorCode.CATALOG_FAILED);
        assertThat(dataFiles()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {".daybook", ".daybook/catalog.db"})
    void aCatalogThatIsOutOfOrderDoesNotCostTheDestination(String obstacle) {
        workspace.write(obstacle, "not what Daybook expects to find here").project(BOTH.formatted("csv"));
        assertThat(workspace.run().warnings()).anyMatch(warning -> warning.contains("not registered"));
        assertThat(workspace.rows("out/2026-01.csv")).hasSize(2);
        assertThat(workspace.text(obstacle)).startsWith("not what");
    }

    @Test
    void carriedSlicesWidenReadNullForNewColumnsAndHideDroppedOnes() {
        workspace.project(REGISTER).run();
        workspace.project("""
                - {type: update, assignments: [{column: exact, expression: amount / 3, type: decimal, precision: 9, scale: 4}]}
                - {type: output, register_as_dataset: closed, columns: [exact, amount]}""").run("2026-02");
        assertThat(shown("closed")).containsExactly("2026-01|NULL|10.50", "2026-01|NULL|1.25", "2026-02|6.6667|20.00");

        workspace.project("""
                - {type: update, assignments: [{column: EXACT, expression: 7}]}
                - {type: output, register_as_dataset: closed, columns: [EXACT]}""").run("2026-03");
        assertThat(shown("closed")).containsExactly("2026-01|NULL", "2026-01|NULL", "2026-02|6.6667", "2026-03|7.0000");
    }

    @Test
    void aChangeThatCannotBeCarriedNeedsAFullRefresh() {
        String noted = "- {type: update, assignments: [{column: note, expression: %s}]}\n"
                + "- {type: output, destination: 'out/{{period}}.csv', register_as_dataset: closed, columns: [note]}";
        workspace.project(noted.formatted("account")).run();
        workspace.project(noted.formatted("amount"));

        assertThat(refused(2, "run close --period 2026-02")).contains("TYPE_MISMATCH", "note", "--full-refresh");
        assertThat(refused(2, "validate")).contains("--full-refresh");
        assertThat(refused(2, "run close --period 2026-Q1")).contains("the month 2026-01", "--full-refresh");
        assertThat(workspace.path("out/2026-02.csv")).doesNotExist();

        succeed("run close --period 2026-02 --full-refresh");
        assertThat(shown("closed")).containsExactly("2026-02|20.00");
        assertThat(shown("closed@1")).containsExactly("2026-01|cash", "2026-01|rent");
    }

    @Test
    void deletedRowsAreNeverRegisteredWithoutTheirFlag() {
        String output =
                "- {type: delete, selector: account = 'rent'}\n- {type: output, register_as_dataset: closed, %s}";
        workspace.project(output.formatted("include_deleted: true, columns: [amount]"));
        assertThat(workspace.failure()).hasMessageContaining("_deleted");

        workspace.project(output.formatted("include_deleted: true")).run();
        assertThat(shown("closed")).containsExactly("2026-01|cash|10.50");
        assertThat(workspace.project(REGISTER).failure("2026-02"))
                .hasMessageContaining("holds deleted rows for 2026-01");
    }

    @Test
    void aQuarterIsOneSliceWhoseRowsKeepTheirMonths() {
        workspace.project("- {type: output, register_as_dataset: closed}").run("2026-Q1");
        project("report", "closed", "- {type: output, destination: out/r.csv}");
        succeed("run report --period 2026-Q1");
        assertThat(workspace.rows("out/r.csv", "_period, _source_dataset"))
                .containsExactly("2026-01|closed", "2026-01|closed", "2026-02|closed", "2026-03|closed");
        assertThat(refused(2, "run report --period 2026-01")).contains("INVALID_PERIOD");
        assertThat(refused(1, "run report --period 2026-Q2")).contains("EMPTY_INPUT", "It holds 2026-Q1");
    }

    @Test
    void aRunWithNoPeriodMakesASnapshot() {
        workspace.dataset("names", "snapshot", "SELECT 'cash' AS account, 'Cash' AS title");
        project("publish", "names", "- {type: output, register_as_dataset: titles, columns: ['*']}");
        succeed("run publish");
        succeed("run publish");
        assertThat(shown("titles")).containsExactly("NULL|cash|Cash");
        assertThat(refused(2, "run publish --period 2026-01")).contains("a snapshot", "--full-refresh");
    }

    @Test
    void registeredDatasetsServeAsJoinsAndAppendSourcesLatestOrPinned() {
        workspace.project(REGISTER).run();
        ledger("2026-01,cash,99");
        workspace.run();
        project("report", "closed", """
                - type: update
                  joins: [{alias: old, dataset_id: closed, dataset_version: 1, on: account = old.account}]
                  assignments: [{column: was, expression: old.amount}]
                - {type: append, source: {dataset_id: other}}
                - {type: output, destination: out/r.parquet, register_as_dataset: report, columns: ['*']}""");
        project("other", "ledger", REGISTER.replace("closed", "other"));
        succeed("validate");
        assertThat(refused(2, "run report --period 2026-01"))
                .contains("DATASET_NOT_FOUND", "Run project \"other\" first");

        succeed("run other --period 2026-01");
        succeed("run report --period 2026-01");
        assertThat(workspace.rows("out/r.parquet")).containsExactly("cash|99.00|10.50", "cash|99.00|NULL");
        assertThat(succeed("datasets report").out()).contains("Ledger account");
    }

    @Test
    void aNameBelongsToOneProject() {
        workspace.project(REGISTER).run();
        project("rival", "ledger", REGISTER);
        assertThat(refused(2, "run rival --period 2026-02")).contains("one output of one project");

        delete("close.yaml");
        assertThat(refused(2, "run rival --period 2026-02")).contains("belongs to project \"close\"");
        succeed("run rival --period 2026-02 --full-refresh");
        assertThat(versions("closed")).containsExactly(1, 2);
        project("rival", "ledger", REGISTER.replace("closed", "Closed"));
        assertThat(refused(2, "run rival --period 2026-02")).contains("differs only in case");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ledger", "LEDGER", "../up", "a/b", "closed@2", ".hidden", "''"})
    void aNameThatIsTakenOrMalformedIsRefusedBeforeAnythingIsWritten(String name) {
        workspace.project(REGISTER.replace("closed", name));
        assertThat(workspace.failure().code()).isEqualTo(ErrorCode.INVALID_DEFINITION);
        assertThat(workspace.path(".daybook")).doesNotExist();
    }

    @Test
    void aDestinationCannotOverwriteTheStateFolder() {
        workspace.project("- {type: output, destination: out/../.daybook/data/x.parquet}");
        assertThat(workspace.failure()).hasMessageContaining("inside Daybook's own folder");
    }

    @Test
    void lookingWritesNothing() {
        workspace.project(BOTH.formatted("parquet"));
        List<String> before = workspace.files();
        assertThat(succeed("run close --period 2026-01 --dry-run").out()).contains("would register closed: 2 rows");
        List.of("validate", "explain close --period 2026-01 --analyze", "datasets", "runs", "vacuum --keep 1")
                .forEach(this::succeed);
        assertThat(workspace.path(".daybook")).doesNotExist();
        assertThat(workspace.files()).isEqualTo(before);
    }
}
