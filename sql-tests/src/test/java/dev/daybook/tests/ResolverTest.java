package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.error.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResolverTest {
    private static final String OUTPUT = "- {type: output, destination: out/a.parquet}";

    private final TestWorkspace workspace;

    ResolverTest(@TempDir Path root) {
        workspace = new TestWorkspace(root).project(OUTPUT);
    }

    private TestWorkspace monthly(String rules) {
        return workspace.write(
                "ledger.yaml",
                "dataset: {id: ledger, temporal_mode: period}\n---\n"
                        + "resolver:\n  id: lake\n  is_default: true\n  rules:\n" + rules.indent(4));
    }

    @ParameterizedTest
    @CsvSource({
        "true, true, true, override",
        "false, true, true, own",
        "false, false, true, default",
        "false, false, false, data"
    })
    void inputsJoinsAndAppendsChooseOverrideThenDatasetThenDefaultThenBuiltIn(
            boolean overridden, boolean own, boolean hasDefault, String expected) {
        for (String id : List.of("ledger", "names", "budgets")) {
            workspace.write(
                    id + ".yaml",
                    "dataset: {id: %s, temporal_mode: snapshot%s}".formatted(id, own ? ", resolver_id: own" : ""));
            for (String place : List.of("override", "own", "default", "data")) {
                workspace.parquet(place + "/" + id + ".parquet", "SELECT '" + place + "' AS place");
            }
        }
        workspace
                .write("resolvers.yaml", """
                resolver: {id: override, rules: [{path: "override/{{dataset_id}}.parquet"}]}
                ---
                resolver: {id: own, rules: [{path: "own/{{dataset_id}}.parquet"}]}
                ---
                resolver: {id: default, is_default: %s, rules: [{path: "default/{{dataset_id}}.parquet"}]}
                """.formatted(hasDefault))
                .write("close.yaml", """
                project:
                  id: close
                  input: {dataset_id: ledger}
                  resolver_overrides: {%s}
                  operations:
                    - {type: append, source: {dataset_id: budgets}}
                    - {type: update, joins: [{alias: n, dataset_id: names, on: TRUE}], assignments: [{column: joined, expression: n.place}]}
                    %s
                """.formatted(
                                overridden ? "ledger: override, names: override, budgets: override" : "", OUTPUT))
                .run();

        assertThat(workspace.rows("out/a.parquet", "place, joined")).hasSize(2).containsOnly(expected + "|" + expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"ledger; 2", "ledger, dataset_version: 1; 1", "ledger, dataset_version: 3; 3"})
    void aReferenceTakesThePinnedVersionOrElseTheHighestActive(String reference, String version) {
        versions().project("close", reference, OUTPUT).run();
        assertThat(workspace.rows("out/a.parquet", "version")).containsExactly(version);

        workspace
                .dataset("other", "snapshot", "SELECT 0 AS version")
                .project("close", "other", "- {type: append, source: {dataset_id: " + reference + "}}\n" + OUTPUT)
                .run();
        assertThat(workspace.rows("out/a.parquet", "version")).containsExactly("0", version);
    }

    @Test
    void anUnknownVersionOrNoActiveOneIsRefused() {
        versions()
                .project("close", "ledger, dataset_version: 4", OUTPUT)
                .assertRefused(ErrorCode.DATASET_NOT_FOUND, "4");
        workspace
                .write("ledger.yaml", "dataset: {id: ledger, status: disabled, temporal_mode: snapshot}")
                .project(OUTPUT)
                .assertRefused(ErrorCode.DATASET_NOT_FOUND, "disabled");
    }

    private TestWorkspace versions() {
        IntStream.rangeClosed(1, 3)
                .forEach(version -> workspace.parquet("v" + version + ".parquet", "SELECT " + version + " AS version"));
        return workspace.write("ledger.yaml", """
                dataset: {id: ledger, version: 2, temporal_mode: snapshot, resolver_id: versions}
                ---
                dataset: {id: ledger, version: 3, status: disabled, temporal_mode: snapshot, resolver_id: versions}
                ---
                dataset: {id: ledger, temporal_mode: snapshot, resolver_id: versions}
                ---
                resolver: {id: versions, rules: [{path: "v{{dataset_version}}.parquet"}]}
                """);
    }

    @Test
    void theFirstMatchingRuleSuppliesEachMonthAndNoOther() {
        String everyMonth = "SELECT '%s' AS place, '2026-0' || range AS _period FROM range(1, 4)";
        monthly("""
                - {when: "dataset_id = 'other'", path: nowhere.parquet}
                - {when: "period_start < DATE '2026-02-01' OR period = '2026-03'", path: legacy.parquet}
                - {path: new.parquet}
                """)
                .parquet("legacy.parquet", everyMonth.formatted("legacy"))
                .parquet("new.parquet", everyMonth.formatted("new"))
                .run("2026-Q1");

        assertThat(workspace.rows("out/a.parquet", "place, _period"))
                .containsExactly("legacy|2026-01", "legacy|2026-03", "new|2026-02");
    }

    @ParameterizedTest
    @CsvSource({
        "{{dataset_id}}/{{period}}.parquet, ledger/2026-0%d.parquet",
        "{{year}}/{{month}}/*.parquet, 2026/0%d/a.parquet",
        "lake/**.parquet, lake/_period=2026-0%d/x/a.parquet"
    })
    void aPathSuppliesThePeriodToFilesThatLackIt(String template, String file) {
        IntStream.rangeClosed(1, 4)
                .forEach(month -> workspace.parquet(file.formatted(month), "SELECT " + month + " AS id"));

        monthly("- path: \"" + template + "\"").run("2026-Q1");

        assertThat(workspace.rows("out/a.parquet", "id, _period"))
                .containsExactly("1|2026-01", "2|2026-02", "3|2026-03");
    }

    @Test
    void foldersSupplyColumnsAndMarkerFilesAreSkipped() {
        workspace
                .write("ledger.yaml", "dataset: {id: ledger, temporal_mode: snapshot}")
                .parquet("data/ledger/entity=0012/a.parquet", "SELECT 1 AS id")
                .write("data/ledger/_SUCCESS", "")
                .write("data/ledger/a.parquet.crc", "x")
                .write("data/ledger/.hidden.parquet", "x");

        assertThat(workspace.after("", "'*'")).containsExactly("1|0012");
    }

    @Test
    void aMonthWithoutAFileListsWhatWasTried() {
        monthly("- path: \"lake/{{period}}.parquet\"")
                .parquet("lake/2026-02.parquet", "SELECT 1 AS id")
                .assertRefused(ErrorCode.SOURCE_NOT_FOUND, "lake/2026-01.parquet");
    }

    @Test
    void noMatchingRuleListsTheConditions() {
        monthly("- {when: \"dataset_id = 'rates'\", path: rates.parquet}")
                .assertRefused(ErrorCode.SOURCE_NOT_FOUND, "dataset_id = 'rates'");
    }

    @Test
    void anUnknownTokenIsRefused() {
        monthly("- path: \"lake/{{day}}.parquet\"").assertRefused(ErrorCode.INVALID_DEFINITION, "day", "ledger.yaml:7");
    }

    @Test
    void theBuiltInResolverRefusesToChooseBetweenTwoPlaces() {
        workspace
                .dataset("ledger", "snapshot", "SELECT 1 AS id")
                .write("data/ledger.csv", "id\n2\n")
                .assertRefused(ErrorCode.INVALID_DEFINITION, "data/ledger.parquet, data/ledger.csv");
    }

    @Test
    void theBuiltInResolverFindsGzippedCsvUnlessThereIsAPlainOneToo() {
        workspace
                .dataset("ledger", "snapshot", "SELECT 1 AS id")
                .project("- {type: output, destination: data/packed.csv.gz}")
                .run();
        workspace
                .write(
                        "packed.yaml",
                        "dataset: {id: packed, temporal_mode: snapshot, columns: [{name: id, type: integer}]}")
                .project("close", "packed", "- {type: output, destination: out/a.parquet}")
                .run();

        assertThat(workspace.rows("out/a.parquet", "id")).containsExactly("1");
        workspace
                .write("data/packed.csv", "id\n2\n")
                .assertRefused(ErrorCode.INVALID_DEFINITION, "data/packed.csv, data/packed.csv.gz");
    }
}
