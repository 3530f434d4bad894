package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Skipping files and row groups must never change an answer. */
class PushdownTest {
    private final TestWorkspace workspace;

    PushdownTest(@TempDir Path root) {
        workspace = new TestWorkspace(root).write("ledger.yaml", "dataset: {id: ledger, temporal_mode: snapshot}");
    }

    private List<String> where(String selector) {
        workspace
                .project("- type: output\n  destination: out/a.parquet\n  columns: [v]\n  selector: " + selector)
                .run();
        return workspace.rows("out/a.parquet");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "'5', 'NaN', '5'; DOUBLE; v <> 5; nan",
                "'5', 'NaN', '5'; DOUBLE; v > 9; nan",
                "1, 3000000000; UINTEGER; v = 3000000000; 3000000000",
                "'bé', 'bz', 'c'; VARCHAR; v = 'bz'; bz",
                "'bé', 'bz'; VARCHAR; v > 'bz'; bé",
                "-2, 2; DECIMAL(20, 2); v = -2.00; -2.00",
                "-2, 2; DECIMAL(20, 2); v > 1.995; 2.00",
                "1, 2, NULL; INTEGER; v IS NULL; NULL",
                "1, 1, NULL; INTEGER; v = 1 IS NOT TRUE; NULL",
                "1, 2, NULL; INTEGER; v NOT IN (1, 3); 2"
            })
    void findsTheOneMatchingRow(String values, String type, String selector, String expected) {
        workspace.parquet("data/ledger.parquet", "SELECT unnest([" + values + "]::" + type + "[]) AS v");

        assertThat(where(selector)).containsExactly(expected);
    }

    @Test
    void aStringLongerThanItsStatisticIsWhole() {
        String text = "x".repeat(5000);
        workspace.parquet("data/ledger.parquet", "FROM (VALUES ('%sa'), ('%1$sb')) t(v)".formatted(text));

        assertThat(where("v = '" + text + "b'")).containsExactly(text + "b");
        assertThat(workspace.after(
                        "- {type: aggregate, keep_details: false, aggregations: [{column: v, expression: MIN(v)}]}",
                        "v"))
                .containsExactly(text + "a");
    }

    @Test
    void timestampsOfEveryUnitGiveTheSameRows() {
        for (String type : List.of("TIMESTAMP_MS", "TIMESTAMP", "TIMESTAMP_NS")) {
            workspace.parquet(
                    "data/ledger/" + type + ".parquet",
                    "SELECT unnest(['2026-01-31 23:59:59.999', '2026-02-01']::" + type + "[]) AS v");
        }

        assertThat(where("v < TIMESTAMP '2026-02-01 00:00:00'")).hasSize(3).containsOnly("2026-01-31 23:59:59.999");
    }

    @ParameterizedTest
    @CsvSource({"a, b", "b, a"})
    void decimalsOfTwoScalesSumExactlyInEitherOrder(String narrow, String wide) {
        workspace
                .parquet("data/ledger/" + narrow + ".parquet", "SELECT 12.34::DECIMAL(4, 2) AS v")
                .parquet("data/ledger/" + wide + ".parquet", "SELECT 1000.005::DECIMAL(7, 3) AS v");

        assertThat(workspace.after("- {type: aggregate, aggregations: [{column: v, expression: SUM(v)}]}", "v"))
                .endsWith("1012.345");
        assertThat(where("v = 12.34")).containsExactly("12.340");
    }

    @Test
    void anIntegerFolderMatchesWithOrWithoutALeadingZero() {
        workspace.write(
                "ledger.yaml",
                "dataset: {id: ledger, temporal_mode: snapshot, columns: [{name: v, type: string}, {name: month, type: integer}]}");
        for (String month : List.of("06", "6", "7")) {
            workspace.parquet("data/ledger/month=" + month + "/a.parquet", "SELECT '" + month + "' AS v");
        }

        assertThat(where("month = 6")).containsExactly("06", "6");
    }
}
