package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioTest {
    private static final String SCENARIO = """
            scenario:
              name: Doubles <&> "amounts"
              project: close
              period: 2026-01
              given:
                ledger:
                  - {code: 0012, amount: 1.50}
                  - {code: "null", amount: null}
                  - {code: 12, amount: 2}
                  - {code: gone, amount: 7, _deleted: true}
                  - {code: later, amount: 9, _period: 2026-02}
              expect:
                rows: [{code: 12, amount: 4}, {code: 0012, amount: 3.00}, {code: "null"}]
            """;

    private final TestWorkspace workspace;

    ScenarioTest(@TempDir Path root) {
        workspace = new TestWorkspace(root).write("ledger.yaml", """
                        dataset:
                          id: ledger
                          temporal_mode: period
                          columns: [{name: code, type: string}, {name: amount, type: decimal, precision: 4, scale: 2}]
                        """).project("""
                        - {type: output, name: before, destination: out/before.csv}
                        - {type: update, assignments: [{column: amount, expression: amount * 2}]}
                        - {type: output, destination: out/after.csv, register_as_dataset: doubled}
                        """);
    }

    private TestWorkspace.CommandResult test(String scenario, String... options) {
        return workspace
                .write("tests.yaml", scenario)
                .command(Lists.asList("test", options).toArray(String[]::new));
    }

    @Test
    void passesWithoutDataAndWritesNothing() {
        assertThat(test(SCENARIO).success()).isEqualTo("ok    Doubles <&> \"amounts\"\n1 passed, 0 failed\n");
        assertThat(workspace.files()).containsExactly("close.yaml", "ledger.yaml", "tests.yaml");
        assertThat(workspace.path(".daybook")).doesNotExist();
    }

    @Test
    void aFailureShowsMissingAndUnexpectedRowsAndReachesTheJunitFile() throws Exception {
        TestWorkspace.CommandResult result = test(
                SCENARIO.replace("amount: 3.00", "amount: 3.01"),
                "--junit",
                workspace.path("reports/a.xml").toString());
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).contains("""
                operation 3 (output) has 1 missing (-) and 1 unexpected (+):
                   code    amount
                   '12'    4.00
                -  '0012'  3.01
                   'null'  NULL
                +  '0012'  3.00
                """.indent(6));
        org.w3c.dom.Document report = javax.xml.parsers.DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(workspace.path("reports/a.xml").toFile());
        assertThat(report.getDocumentElement().getAttribute("failures")).isEqualTo("1");
        assertThat(report.getElementsByTagName("testcase")
                        .item(0)
                        .getAttributes()
                        .getNamedItem("name")
                        .getNodeValue())
                .isEqualTo("Doubles <&> \"amounts\"");
        assertThat(report.getElementsByTagName("failure").item(0).getTextContent())
                .contains("3.01");
    }

    @Test
    void anExpectedErrorPassesAndLeavesEarlierOutputsToCheck() {
        String overflowing = """
                scenario:
                  name: Too large
                  project: close
                  period: 2026-01
                  given: {ledger: [{amount: 60}]}
                  error: OVERFLOW
                  mentions: [120.00]
                  expect: [{output: before, rows: [{amount: 60}]}]
                """;
        assertThat(test(overflowing).status()).isZero();
        assertThat(test(overflowing.replace("120.00", "121")).out()).contains("does not mention \"121\"");
        assertThat(test(overflowing.replace("OVERFLOW", "BAD_DATA")).out())
                .contains("expected BAD_DATA:", "error[OVERFLOW]");
        assertThat(test(overflowing.replace("60", "6")).out()).contains("expected OVERFLOW, but the run succeeded");
        assertThat(test(overflowing.replace("before", "doubled")).out()).contains("wrote nothing");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rows: [{code: 12,   | ordered: true\\n    rows: [{code: 12, | 1 | but in this order
            amount: 1.50        | amount: 1.505                         | 1 | without loss
            amount: 1.50        | amout: 1.50                           | 1 | did you mean "amount"
            amount: 1.50        | amount: 1,500.00                      | 2 | tests.yaml:7
            _period: 2026-02    | _period: 2026-2                       | 1 | INVALID_PERIOD
            ledger:             | leger:                                | 1 | does not give ledger
            expect:             | expect:\\n    output: 2               | 1 | an output that the project does not have
            project: close      | project: clos                         | 1 | there is no project
            """)
    void aMistakeInAScenarioNeverPasses(String sound, String faulty, int status, String message) {
        TestWorkspace.CommandResult result = test(SCENARIO.replace(sound, faulty.replace("\\n", "\n")));
        assertThat(result.status()).isEqualTo(status);
        assertThat(result.out() + result.err()).contains(message);
    }

    @Test
    void aFaultyScenarioStopsTheTestsButNoRun() {
        workspace.write("data/ledger.csv", "code,amount,_period\na,1,2026-01\n");
        assertThat(test("scenario: {name: a, project: close, given: {}}").err()).contains("expects nothing");
        assertThat(workspace.run().outputs()).hasSize(2);
        assertThat(test(SCENARIO, "other").err()).contains("no scenario for project \"other\"");
    }
}
