package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.error.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddCommandTest {
    private static final String EXPORT = """
            General ledger;January

            Posting Date;Account;Cost Center;Line No;Amount (EUR);Debit;Approved
            31.01.2026;0012;100;1;1.299,99;5;yes
            01.02.2026;12;200;2;(30,00);6;no
            """;

    private final TestWorkspace workspace;

    AddCommandTest(@TempDir Path folder) {
        workspace = new TestWorkspace(folder);
    }

    @Test
    void anExportGetsADefinitionThatRuns() {
        workspace
                .write("exports/GL Export.csv", EXPORT)
                .command("add", "exports/GL Export.csv")
                .success();

        assertThat(workspace.text("datasets/gl_export.yaml")).isEqualTo("""
                dataset:
                  id: gl_export
                  temporal_mode: period
                  period_column: posting_date
                  resolver_id: gl_export_files
                  columns:
                    - {name: posting_date, type: date, header: "Posting Date"}
                    - {name: account, type: string}
                    - {name: cost_center, type: string, header: "Cost Center"}
                    - {name: line_no, type: integer, header: "Line No"}
                    - {name: amount_eur, type: decimal, precision: 18, scale: 2, header: "Amount (EUR)"}
                    - {name: debit, type: decimal, precision: 18, scale: 2}
                    - {name: approved, type: boolean}
                ---
                resolver:
                  id: gl_export_files
                  rules:
                    - path: "exports/GL Export.csv"
                """);
        assertThat(rowsOf("gl_export")).containsExactly("2026-01-31|0012|100|1|1299.99|5.00|true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            day;rate ~ 03/04/2026;1       | date_format=dd/MM/yyyy | 2026-04-03, 1
            day;rate ~ 03/04/26;1         | date_format=MM/dd/yy   | 2026-03-04, 1
            name;rate ~ a;1.250           | decimal_mark=.         | a, 1.250
            name,rate ~ a,"1,250"         | decimal_mark=.         | a, 1250
            name,rate ~ a,1 ~ Total,1     | skip_footer=1          | a, 1
            """)
    void whatAFileLeavesOpenIsAskedFor(String lines, String option, String row) {
        workspace.write("data/rates.csv", lines.replace(" ~ ", "\n"));

        workspace
                .command("add", "data/rates.csv")
                .assertError(1, ErrorCode.BAD_DATA, option.replaceAll("=.*", ""), "--option");
        assertThat(workspace.files()).containsExactly("data", "data/rates.csv");

        workspace.command("add", "data/rates.csv", "--option", option).success();
        assertThat(rowsOf("rates")).containsExactly(row.replace(", ", "|"));
    }

    @Test
    void headingsStayText() {
        workspace
                .write("data/odd.csv", "null,\"a: {b}\n#c\",*x,&X,0012,~,\"\"\"q\"\"\",Größe\n1,2,3,4,5,6,7,8\n")
                .command("add", "data/odd.csv")
                .success();

        assertThat(rowsOf("odd")).containsExactly("1|2|3|4|5|6|7|8");
        assertThat(workspace.columns("out/all.parquet"))
                .containsExactly("null", "a_b_number_c", "x", "x_2", "column_0012", "column", "q", "größe");
    }

    @Test
    void aFolderGetsTheColumnsOfAllItsFiles() {
        workspace
                .parquet(
                        "data/gl/_period=2026-01/a.parquet",
                        "SELECT 10.5::DOUBLE AS \"Net Amount\", [1] AS tags, 'x' AS _row_id")
                .parquet("data/gl/_period=2026-02/a.parquet", "SELECT 0.125::DOUBLE AS \"Net Amount\", 'm' AS memo");

        assertThat(workspace.command("add", "data/gl").success())
                .contains("temporal_mode: period", "{name: memo, type: string, optional: true}", "\"tags\" is nested")
                .doesNotContain("resolver", "_row_id");
        assertThat(rowsOf("gl")).containsExactly("10.500|NULL");
    }

    @Test
    void aWorkbookIsReadByItsCells() {
        workspace
                .dataset(
                        "ledger",
                        "snapshot",
                        "SELECT '0012' AS code, '2026-Q1' AS quarter, 1.5 AS amount, DATE '2026-03-04' AS due")
                .project("- {type: output, destination: data/plan.xlsx, columns: ['*']}")
                .run();

        assertThat(workspace.command("add", "data/plan.xlsx").success())
                .contains(
                        "period_level: quarter",
                        "period_column: quarter",
                        "{name: code, type: string}",
                        "{name: due, type: date}",
                        "scale: 2");
    }

    @Test
    void aListWithADateIsASnapshotAndADefaultResolverIsBypassed() {
        workspace
                .write("lake.yaml", "resolver: {id: lake, is_default: true, rules: [{path: lake}]}")
                .write(
                        "data/accounts.csv",
                        "code,opened,limit\n2000,2020-05-01,1\n2100,2021-05-01,n/a\n2200,2021-05-01,3\n");

        assertThat(workspace.command("add", "data/accounts.csv").success())
                .contains("temporal_mode: snapshot", "a string because of 'n/a'");
        assertThat(rowsOf("accounts")).hasSize(3);
    }

    @Test
    void nothingIsOverwritten() {
        workspace.write("data/gl.csv", EXPORT).write("datasets/other.yaml", "# mine\n");
        workspace.command("add", "data/gl.csv").success();

        workspace.command("add", "data/gl.csv").assertError(2, ErrorCode.INVALID_CALL, "already has a dataset \"gl\"");
        workspace
                .command("add", "data/gl.csv", "--id", "other")
                .assertError(2, ErrorCode.INVALID_CALL, "datasets/other.yaml");
        workspace
                .command("add", "data/gl.csv", "--id", "../gl")
                .assertError(2, ErrorCode.INVALID_CALL, "cannot be an id");
        assertThat(workspace.text("datasets/other.yaml")).isEqualTo("# mine\n");
    }

    @Test
    void aFileThatIsMissingOrHasNoHeaderIsRefused() {
        workspace.command("add", "gl.csv").assertError(2, ErrorCode.SOURCE_NOT_FOUND, "gl.csv");
        workspace
                .write("gl.csv", "a,1.50\nb,2.50\n")
                .command("add", "gl.csv")
                .assertError(1, ErrorCode.BAD_DATA, "names the columns");
    }

    private List<String> rowsOf(String dataset) {
        workspace.project("close", dataset, "- {type: output, destination: out/all.parquet, columns: ['*']}");
        workspace.command("validate").success();
        workspace.run();
        return workspace.rows("out/all.parquet");
    }
}
