package dev.daybook.planner.yaml;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.planner.definition.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspaceReaderTest extends WorkspaceFixture {
    private static String snapshot(String id) {
        return "dataset: {id: " + id + ", temporal_mode: snapshot}\n";
    }

    private List<String> datasetIds() {
        Workspace workspace = read();
        assertThat(workspace.faults()).isEmpty();
        return workspace.datasets().stream()
                .map(dataset -> dataset.id().value())
                .toList();
    }

    @Test
    void aMissingFolderIsAnError() {
        assertThatThrownBy(() -> WorkspaceReader.read(root.resolve("nowhere")))
                .hasMessageContainingAll("INVALID_DEFINITION", "nowhere is not a folder");
    }

    @Test
    void readsYamlFilesInPathOrderExceptUnderDataOutAndDotFolders() {
        write("b.yml", snapshot("b"));
        write("a.yaml", "---\n" + snapshot("a1") + "---\n# nothing\n---\n" + snapshot("a2") + "---\n");
        write("teams/data/c.YAML", snapshot("c"));
        List.of("data/x.yaml", "out/x.yaml", ".git/x.yaml", "teams/.old/x.yaml", "x.yaml.bak")
                .forEach(name -> write(name, snapshot("skipped")));

        assertThat(datasetIds()).containsExactly("a1", "a2", "b", "c");
    }

    @Test
    void aWorkspaceMayItselfBeADotFolder() {
        write(".books/a.yaml", LEDGER);

        assertThat(WorkspaceReader.read(root.resolve(".books")).datasets()).hasSize(1);
    }

    @Test
    void followsLinksAndReadsEachFileOnce() throws IOException {
        write("shared/a.yaml", LEDGER);
        Files.createSymbolicLink(root.resolve("again"), root.resolve("shared"));
        Files.createSymbolicLink(root.resolve("shared/loop"), root);
        Files.createSymbolicLink(root.resolve(".#editor-lock.yaml"), root.resolve("nothing"));

        assertThat(datasetIds()).containsExactly("ledger");
    }

    @Test
    void aLinkToNothingIsAFault() throws IOException {
        Files.createSymbolicLink(root.resolve("rates.yaml"), root.resolve("nothing"));

        assertThat(onlyFault(read())).contains("rates.yaml:1: cannot be read: it is a link to nothing");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "services:\n  db: {image: postgres}\n",
                "- hosts: all\n  project: x\n",
                "product: x\nproject_id: 7\ndatabase: y\n",
                "spec:\n  project: {{ .Values.name }}-x\n{{- end }}\n",
                "Resources:\n\tBucket: !Ref [",
                "a: &a [*a]",
                "\0\1\2"
            })
    void ignoresOtherToolsFilesEvenWhenTheyAreNotYaml(String text) {
        write("other.yaml", text);
        write("ledger.yaml", LEDGER);

        assertThat(datasetIds()).containsExactly("ledger");
    }

    @Test
    void skipsTheDocumentsThatNothingUsesYet() {
        write(
                "w.yaml",
                "datasource: {id: a, url: 'jdbc:a'}\n---\ncalendar: {id: b, year_start_month: 4}\n---\n" + LEDGER);

        assertThat(datasetIds()).containsExactly("ledger");
    }

    @Test
    void aNearMissOfATopLevelKeyIsAFaultOfThatDefinition() {
        Workspace workspace = read("datset: {id: ledger, temporal_mode: period}");

        assertThat(onlyFault(workspace)).contains("w.yaml:1", "did you mean \"dataset\"?");
        assertThatThrownBy(() -> workspace.dataset(reference("ledger", null))).hasMessage(onlyFault(workspace));
    }

    @Test
    void aMissingSeparatorIsNamed() {
        assertThat(onlyFault(read(LEDGER + snapshot("rates")))).contains("w.yaml:2", "second top-level key", "---");
    }

    @Test
    void aStrayDocumentInOurFileIsAFault() {
        assertThat(onlyFault(read(LEDGER + "---\n- a\n"))).contains("w.yaml:3", "does not start with a key");
        assertThat(onlyFault(read(LEDGER + "---\ntable: {}\n"))).contains("w.yaml:3", "unknown top-level key");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsByteOrderMarksAndWindowsLineEnds(String encoding) throws IOException {
        write("w.yaml", "\uFEFFdataset:\r\n  id: zürich\r\n  temporal_mode: period\r\n".getBytes(encoding));

        assertThat(datasetIds()).containsExactly("zürich");
    }

    @Test
    void textInAnotherEncodingIsRefusedAtItsLine() {
        write("w.yaml", (LEDGER + "# Zürich\n").getBytes(StandardCharsets.ISO_8859_1));

        assertThat(onlyFault(read())).contains("w.yaml:2", "not UTF-8");
    }

    @Test
    void aControlCharacterIsRefusedAtItsLine() {
        assertThat(onlyFault(read(LEDGER + "\n# \7\n"))).contains("w.yaml:3", "U+0007");
    }

    @Test
    void anUnclosedBracketNamesTheLineThatOpenedIt() {
        assertThat(onlyFault(read("dataset:\n  columns: [a,\n    b\n  id: x\n  status: y\n")))
                .contains("not valid YAML", "starts on line 2");
    }

    @Test
    void aTopLevelKeyWithNoSpaceAfterItIsNotTakenForAnotherTools() {
        assertThat(onlyFault(read("dataset:{id: a}"))).contains("w.yaml:1", "unknown top-level key");
    }

    @Test
    void whatAPasteBringsAlongIsNamed() {
        assertThat(onlyFault(read("dataset:\n  id: a\n  columns:\u00A0[{name: b}]: c: d\n")))
                .contains("non-breaking space");
        assertThat(onlyFault(read("```yaml\n" + LEDGER + "```\n"))).contains("Markdown");
    }

    @Test
    void tabsAreNamed() {
        assertThat(onlyFault(read("dataset:\n\tid: x\n"))).contains("w.yaml:2", "spaces, not tabs");
    }

    @Test
    void anchorsAndMergeKeysShareDefinitions() {
        Workspace workspace = read("""
                dataset:
                  id: ledger
                  temporal_mode: period
                  columns:
                    - &money {name: debit, type: decimal, precision: 18, scale: 2}
                    - {<<: *money, name: credit}
                """);

        assertThat(workspace.faults()).isEmpty();
        assertThat(workspace.datasets().get(0).columns())
                .map(column -> column.name() + " " + column.type())
                .containsExactly("debit decimal(18,2)", "credit decimal(18,2)");
    }

    @Test
    void aKeyRepeatedBesideAMergeIsStillAFault() {
        assertThat(onlyFault(read("dataset: {<<: {id: a}, temporal_mode: period, temporal_mode: snapshot}")))
                .contains("repeats the key \"temporal_mode\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dataset: &a {columns: *a}", "dataset: &a {<<: *a}", "dataset: &a {b: {<<: *a}}"})
    void anAnchorMayNotContainItself(String yaml) {
        assertThat(onlyFault(read(yaml))).contains("w.yaml:1", "alias of itself");
    }

    @Test
    void aliasesMayNotExpandWithoutBound() {
        StringBuilder yaml = new StringBuilder("dataset:\n  a0: &a0 [x, x]\n");
        for (int i = 1; i < 80; i++) {
            yaml.append("  a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
        }

        assertThat(onlyFault(read(yaml.toString()))).contains("LIMIT_EXCEEDED", "aliases expand");
    }

    @Test
    void deepNestingIsRefusedBeforeTheStackRunsOut() {
        assertThat(onlyFault(read("dataset: " + "[".repeat(100_000)))).contains("LIMIT_EXCEEDED", "nested");
    }

    @Test
    void aDefinitionFileMayNotExceedSixteenMegabytes() {
        write("export.yaml", "rows: " + "x".repeat(YamlFile.MAX_BYTES));

        assertThat(onlyFault(read(LEDGER + "#".repeat(YamlFile.MAX_BYTES))))
                .contains("LIMIT_EXCEEDED", "w.yaml:1", "16 MB");
    }

    @Test
    void aProjectMayHaveFiveThousandOperationsAndNoMore() {
        String operations = "- &delete {type: delete}\n" + "- *delete\n".repeat(4_999);

        assertThat(readOperations(operations).project("p").operations()).hasSize(5_000);
        assertThat(onlyFault(readOperations(operations + "- *delete\n")))
                .contains("LIMIT_EXCEEDED", "5,001 operations");
    }

    @Test
    void aDatasetMayNotExceedTenThousandColumns() {
        String columns = IntStream.rangeClosed(0, 10_000)
                .mapToObj(i -> "{name: c" + i + ", type: date}")
                .collect(joining(", "));

        assertThat(onlyFault(read("dataset: {id: a, temporal_mode: period, columns: [" + columns + "]}")))
                .contains("LIMIT_EXCEEDED", "10,001 columns");
    }

    @Test
    void aDamagedFileGivesLocatedFaultsAndNeverAnException() {
        String sound = """
                dataset: {id: a, version: 2, temporal_mode: period, columns: [{name: x, type: decimal, scale: 2}]}
                ---
                resolver: {id: r, is_default: true, rules: [{path: "{{period}}.csv", options: {delimiter: ";"}}]}
                ---
                project:
                  id: p
                  input: &a {dataset_id: a}
                  resolver_overrides: {a: r}
                  operations:
                    - type: update
                      joins: [{<<: *a, alias: b, on: x = b.x, aggregation: {aggregations: [{column: x, expression: 1}]}}]
                      assignments: [{column: y, expression: b.x}]
                    - {type: output, destination: o.csv, order_by: [x desc, {column: y}], columns: ["*"]}
                """;
        assertThat(read(sound).faults()).isEmpty();
        Random random = new Random(1);
        String damage = " \n\t,:-?{}[]&*!|>'\"#%\\~x";
        for (int trial = 0; trial < 1_000; trial++) {
            int at = random.nextInt(sound.length() - 12);
            String yaml = sound.substring(0, at)
                    + damage.charAt(random.nextInt(damage.length()))
                    + sound.substring(at + random.nextInt(12));

            assertThat(read(yaml).faults()).as(yaml).allMatch(fault -> fault.location() != null);
        }
    }
}
