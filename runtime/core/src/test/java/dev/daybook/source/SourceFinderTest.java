package dev.daybook.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.period.Calendar;
import dev.daybook.planner.period.Calendars;
import dev.daybook.planner.period.PeriodLevel;
import dev.daybook.planner.period.PeriodScheme;
import dev.daybook.planner.resolver.Resolution;
import dev.daybook.planner.resolver.SourceLocation;
import dev.daybook.planner.yaml.WorkspaceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourceFinderTest {
    private static final String MONTHLY = "temporal_mode: period";

    private Path root;

    @BeforeEach
    void useAWorkspaceWhoseOwnPathLooksLikeAGlobAndAPartition(@TempDir Path folder) throws IOException {
        root = Files.createDirectories(folder.resolve(".team=[a]*/books"));
    }

    private void touch(String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(root.resolve(name).getParent());
            Files.createFile(root.resolve(name));
        }
    }

    /** With no rules the built-in resolver applies, and with no period any period will do. */
    private List<FoundFile> find(String datasetKeys, String rules, String period) throws IOException {
        Files.writeString(
                root.resolve("w.yaml"),
                "dataset: {id: ledger, " + datasetKeys + "}\n---\n"
                        + "project: {id: p, input: {dataset_id: ledger}, operations: [{type: delete}]}\n---\n"
                        + (rules.isEmpty() ? "" : "resolver: {id: lake, is_default: true, rules: [" + rules + "]}"));
        Workspace workspace = WorkspaceReader.read(root);
        assertThat(workspace.faults()).isEmpty();
        Project project = workspace.project("p");
        Dataset dataset = workspace.dataset(project.input());
        Calendar calendar = Calendar.GREGORIAN;
        List<SourceLocation> locations = period.isEmpty()
                ? Resolution.locateAnyPeriod(workspace, project, dataset)
                : Resolution.locate(
                        workspace, project, dataset, calendar.within(calendar.parse(period), dataset.periodLevel()));
        return SourceFinder.open(root, dataset, locations, files -> files);
    }

    private static String rule(String path) {
        return "{path: '" + path + "'}";
    }

    private List<String> names(String path) throws IOException {
        return find(MONTHLY, rule(path), "2026-01").stream()
                .map(FoundFile::name)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"ledger.parquet", "ledger.csv", "ledger.xlsx", "ledger/a/b.csv", "ledger.parquet/part-0.parquet"
            })
    void theBuiltInResolverLooksUnderData(String name) throws IOException {
        touch("data/" + name, "data/ledger_old.csv");

        assertThat(find("temporal_mode: snapshot", "", "2026-01"))
                .containsExactly(new FoundFile(
                        root.resolve("data/" + name),
                        "data/" + name,
                        Map.of(),
                        Map.of(),
                        List.of(),
                        null,
                        new PeriodScheme(Calendars.GREGORIAN_ONLY, Calendar.GREGORIAN, PeriodLevel.MONTH),
                        null));
    }

    @Test
    void theBuiltInResolverDoesNotChooseBetweenTwoPlaces() throws IOException {
        touch("data/ledger.csv", "data/ledger/a.csv");

        assertThatThrownBy(() -> find(MONTHLY, "", "2026-01"))
                .hasMessageContainingAll("w.yaml:1", "more than one place: data/ledger.csv, data/ledger/");
    }

    @Test
    void noFileListsThePlacesTried() {
        assertThatThrownBy(() -> find(MONTHLY, "", "2026-Q1"))
                .hasMessageContaining("SOURCE_NOT_FOUND")
                .hasMessageEndingWith(
                        "Tried:\n    data/ledger.parquet, data/ledger.csv, data/ledger.csv.gz, data/ledger.xlsx, data/ledger/");
    }

    @Test
    void aQuarterNeedsAFileForEachMonth() throws IOException {
        touch("in/2026-02.csv");

        assertThatThrownBy(() -> find(MONTHLY, rule("in/{{period}}.csv"), "2026-Q1"))
                .hasMessageContaining("SOURCE_NOT_FOUND")
                .hasMessageEndingWith("Tried:\n    2026-01: in/2026-01.csv\n    2026-03: in/2026-03.csv");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            in/a.csv      | in/a.csv
            ./in//a.csv   | in/a.csv
            in/[b].csv    | in/[b].csv
            in/*.csv      | in/[b].csv in/a.csv
            in/**.csv     | in/[b].csv in/a.csv in/x/a.csv in/x/y/c.csv
            in/**/a.csv   | in/a.csv in/x/a.csv
            */*/a.csv     | in/x/a.csv
            in/x          | in/x/a.csv in/x/y/c.csv
            in/x*/        | in/x/a.csv in/x/y/c.csv
            """)
    void aPathIsAFileAFolderOrAGlob(String path, String expected) throws IOException {
        touch("in/x/y/c.csv", "in/x/a.csv", "in/a.csv", "in/[b].csv", "in/a.parquet", "in/a_csv");

        assertThat(String.join(" ", names(path))).isEqualTo(expected);
    }

    @Test
    void skipsWhatWritersAndEditorsLeaveBehind() throws IOException {
        touch(
                "in/a.xlsx",
                "in/~$a.xlsx",
                "in/_SUCCESS",
                "in/a.crc",
                "in/.b.csv",
                "in/.old/c.csv",
                "in/_temporary/0/d.csv");

        assertThat(names("in")).containsExactly("in/a.xlsx");
        assertThat(names("in/**")).containsExactly("in/a.xlsx");
        assertThat(names("in/.old")).containsExactly("in/.old/c.csv");
    }

    @Test
    void aPathMayLeadOutOfTheWorkspace(@TempDir Path elsewhere) throws IOException {
        touch("../lake/a.csv");
        Path far = Files.createFile(elsewhere.resolve("b.csv"));

        assertThat(names("../lake/*.csv")).containsExactly("../lake/a.csv");
        assertThat(names(elsewhere + "/*.csv")).containsExactly(far.toString());
    }

    @Test
    void followsLinksButTakesEachFileOnce() throws IOException {
        touch("store/january/a.csv");
        Files.createSymbolicLink(root.resolve("in"), root.resolve("store"));
        Files.createSymbolicLink(root.resolve("store/latest"), root.resolve("store/january"));
        Files.createSymbolicLink(root.resolve("store/january/up"), root.resolve("store"));

        assertThat(names("in")).containsExactly("in/january/a.csv");
    }

    @Test
    void aFileLinkedUnderOtherFolderValuesIsAnError() throws IOException {
        touch("in/region=EU/a.csv");
        Files.createSymbolicLink(root.resolve("in/region=US"), root.resolve("in/region=EU"));

        assertThatThrownBy(() -> names("in")).hasMessageContaining("in/region=EU/a.csv and in/region=US/a.csv");
    }

    @Test
    void aLinkToNothingIsAnErrorRatherThanMissingRows() throws IOException {
        touch("in/a.csv");
        Files.createSymbolicLink(root.resolve("in/b.csv"), root.resolve("nothing"));

        assertThatThrownBy(() -> names("in")).hasMessageContainingAll("READ_FAILED", "b.csv is a link to nothing");
    }

    @Test
    void foldersSupplyValues() throws IOException {
        touch("in/_period=2026-01/team=R%26D+Z%C3%BCrich 5%/desk=__HIVE_DEFAULT_PARTITION__/x=1.csv");

        assertThat(find(MONTHLY, rule("in"), "2026-01").get(0).folderValues())
                .containsExactly(entry("_period", "2026-01"), entry("team", "R&D+Zürich 5%"), entry("desk", null));
    }

    @Test
    void foldersMayNotContradictEachOther() throws IOException {
        touch("in/year=2025/YEAR=2026/a.csv");

        assertThatThrownBy(() -> names("in")).hasMessageContainingAll("BAD_DATA", "two values");
    }

    @Test
    void aRulesOptionsWinOverTheDatasets() throws IOException {
        touch("a.xlsx");

        assertThat(find(
                        MONTHLY + ", options: {sheet: A, skip_footer: 1}",
                        "{path: a.xlsx, options: {sheet: B}}",
                        "2026-01"))
                .map(FoundFile::options)
                .containsExactly(Map.of("sheet", "B", "skip_footer", "1"));
    }

    @Test
    void aFileThatServesSeveralPeriodsIsFoundOnce() throws IOException {
        touch("in/2026.csv");

        assertThat(find(MONTHLY, rule("in/{{year}}.csv"), "2026-Q1"))
                .map(file -> file.periods().toString(), FoundFile::suppliedPeriod)
                .containsExactly(tuple("[2026-01, 2026-02, 2026-03]", null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            month   | {{period}}.csv         | 2026-04.csv | 2026-04 | 2026-04
            month   | {{year}}{{month}}.csv  | 202604.csv  | 2026-04 | 2026-04
            month   | {{month}}.csv          | 04.csv      | 2026-04 |
            month   | {{year}}.csv           | 2026.csv    | 2026-04 |
            quarter | {{year}}/{{month}}.csv | 2026/04.csv | 2026-Q2 | 2026-Q2
            year    | {{year}}.csv           | 2026.csv    | 2026    | 2026
            """)
    void aPathSuppliesThePeriodOnlyWhenItsTokensSingleOneOut(
            String level, String path, String file, String period, @Nullable String supplied) throws IOException {
        touch(file);
        String dataset = MONTHLY + ", period_level: " + level;

        assertThat(find(dataset, rule(path), period))
                .map(FoundFile::suppliedPeriod)
                .containsExactly(supplied);
        assertThat(find(dataset, rule(path), "")).map(FoundFile::suppliedPeriod).containsExactly(supplied);
    }

    @Test
    void oneFileCannotStandForTwoPeriods() throws IOException {
        touch("2026-01_2026-02_2026-03.csv");

        assertThatThrownBy(() -> find(MONTHLY, rule("*{{period}}*.csv"), "2026-Q1"))
                .hasMessageContaining("for both 2026-01 and 2026-02");
    }

    @Test
    void withNoPeriodTokensMatchOnlyWhatARunCouldRead() throws IOException {
        touch("2025/2025-12.csv", "2026/2026-01.csv", "2026/2025-01.csv", "2026/2026-Q1.csv", "2026/accounts.csv");

        assertThat(find(MONTHLY, rule("{{year}}/{{period}}.csv"), ""))
                .map(FoundFile::name, file -> file.periods().toString())
                .containsExactly(tuple("2025/2025-12.csv", "[2025-12]"), tuple("2026/2026-01.csv", "[2026-01]"));
    }
}
