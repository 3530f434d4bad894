package dev.daybook.planner.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.Fault;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceTest extends WorkspaceFixture {
    private static final String PROJECT = """
            project:
              id: close
              input: {dataset_id: ledger}
              operations: [{type: append, source: {dataset_id: budgets}}]
            """;

    private Workspace readDocuments(String... documents) {
        return read(String.join("\n---\n", documents));
    }

    private static String ledger(String keys) {
        return "dataset: {id: ledger, temporal_mode: period, " + keys + "}";
    }

    @Test
    void aReferenceTakesItsPinnedVersionElseTheHighestActiveOne() {
        Workspace workspace = readDocuments(ledger("version: 2"), LEDGER, ledger("version: 3, status: disabled"));

        assertThat(workspace.dataset(reference("ledger", null)).version()).isEqualTo(2);
        assertThat(workspace.dataset(reference("ledger", 3)).version()).isEqualTo(3);
        assertThatThrownBy(() -> workspace.dataset(reference("ledger", 4)))
                .hasMessageContainingAll("DATASET_NOT_FOUND", "p.yaml:3", "no version 4", "1, 2, 3 (disabled)");
        assertThatThrownBy(() -> workspace.dataset(reference("legder", null)))
                .hasMessageContainingAll("DATASET_NOT_FOUND", "p.yaml:3", "did you mean \"ledger\"?");
    }

    @Test
    void aDatasetWithOnlyDisabledVersionsIsNotFound() {
        assertThatThrownBy(() -> read(ledger("status: disabled")).dataset(reference("ledger", null)))
                .hasMessageContainingAll("DATASET_NOT_FOUND", "no active version");
    }

    @ParameterizedTest
    @ValueSource(strings = {"version: 3, status: of", "version: three", "verison: 3"})
    void aFaultyVersionIsNeverPassedOverForAnOlderOne(String keys) {
        Workspace workspace = readDocuments(ledger("version: 2"), ledger(keys));

        assertThatThrownBy(() -> workspace.dataset(reference("ledger", null))).hasMessage(onlyFault(workspace));
    }

    @Test
    void aFaultyOlderVersionDoesNotStopTheCurrentOne() {
        Workspace workspace = readDocuments(ledger("status: of"), ledger("version: 2"), PROJECT);

        assertThat(workspace.dataset(reference("ledger", null)).version()).isEqualTo(2);
        assertThat(workspace.faultsFor("close")).isEmpty();
    }

    @Test
    void anUnknownProjectGetsASuggestion() {
        assertThatThrownBy(() -> read(PROJECT).project("clsoe"))
                .hasMessageContainingAll("INVALID_DEFINITION", "did you mean \"close\"?");
    }

    @Test
    void aProjectThatCouldNotBeReadThrowsItsOwnFaults() {
        Workspace noInput = read("project: {id: close, operations: [{type: delete}]}");
        assertThatThrownBy(() -> noInput.project("close")).hasMessage(onlyFault(noInput));

        Workspace notYaml = read("project: {id: close");
        assertThatThrownBy(() -> notYaml.project("close")).hasMessageStartingWith(onlyFault(notYaml));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false | project: {id: other, input: {dataset_id: ledger}, operations: [{type: delte}]}
            false | dataset: {id: unused}
            false | resolver: {id: unused, rules: [{path: "{{day}}"}]}
            true  | dataset: {id: budgets}
            true  | dataset: {id: ledger, temporal_mode: snapshot}
            true  | dataset: {temporal_mode: snapshot}
            true  | project: {id: close, input: {dataset_id: ledger}, operations: [{type: delete}]}
            true  | resolver: {id: lake, is_default: true, rules: [{path: "{{day}}"}]}
            true  | resolver: {id: lake, default: true, rules: [{path: lake}]}
            true  | project: {id: other
            """)
    void aRunIsStoppedOnlyByFaultsThatMayConcernIt(boolean stopped, String document) {
        Workspace workspace = readDocuments(LEDGER, PROJECT, document);

        assertThat(workspace.faults()).hasSize(1);
        assertThat(workspace.faultsFor("close")).isEqualTo(stopped ? workspace.faults() : List.of());
    }

    @Test
    void aDuplicateNamesBothPlaces() {
        write("a.yaml", LEDGER);

        assertThat(onlyFault(read("\n" + LEDGER)))
                .contains("w.yaml:2: version 1 of dataset \"ledger\" is already defined at a.yaml:1");
    }

    @Test
    void onlyOneResolverMayBeTheDefault() {
        String resolver = "resolver: {id: %s, is_default: true, rules: [{path: x}]}";
        Workspace workspace = readDocuments(LEDGER, PROJECT, resolver.formatted("a"), resolver.formatted("b"));

        assertThat(onlyFault(workspace)).contains("\"b\" is the default, but so is \"a\"");
        assertThat(workspace.faultsFor("close")).hasSize(1);
        assertThat(workspace.resolvers()).map(sound -> sound.id().value()).containsExactly("a");
    }

    @Test
    void anOverrideMustNameADatasetAndAResolver() {
        Workspace workspace = readDocuments(
                LEDGER, "resolver: {id: lake, rules: [{path: x}]}", PROJECT + "  resolver_overrides: {legder: laek}");

        assertThat(workspace.faultsFor("close"))
                .map(Fault::hint)
                .containsExactly(
                        "did you mean \"ledger\"? Available: ledger", "did you mean \"lake\"? Available: lake");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {path: "a/{{peroid}}.csv"}   | did you mean "period"?
            {path: "a/{period}.csv"}     | two braces on each side
            {options: {sheet: a}}        | lacks the key "path"
            {when: , path: a}            | no value for "when"
            {table: b}                   | lacks the key "datasource_id"
            """)
    void aFaultyRuleIsOneFault(String rule, String message) {
        assertThat(onlyFault(read("resolver:\n  id: lake\n  rules:\n    - " + rule)))
                .contains("w.yaml:4: resolver \"lake\"", message);
    }
}
