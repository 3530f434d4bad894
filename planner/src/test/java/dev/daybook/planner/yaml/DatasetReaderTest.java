package dev.daybook.planner.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.DeclaredColumn;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.period.PeriodLevel;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetReaderTest extends WorkspaceFixture {
    private Workspace readColumn(String column) {
        return read("dataset:\n  id: a\n  temporal_mode: period\n  columns:\n    - " + column);
    }

    @Test
    void whatIsLeftOutTakesItsDefault() {
        Text id = new Text("id", "ledger", new Location("w.yaml", 1));

        assertThat(read(LEDGER).datasets())
                .containsExactly(new Dataset(
                        id,
                        1,
                        true,
                        TemporalMode.PERIOD,
                        PeriodLevel.MONTH,
                        "_period",
                        null,
                        null,
                        List.of(),
                        List.of(),
                        Map.of(),
                        ""));
    }

    @Test
    void scalarsAreReadAsTheTypeOfTheirKey() {
        Workspace workspace = read("""
                dataset:
                  id: 0012
                  version: "3"
                  status: disabled
                  description: Postings
                  temporal_mode: Period
                  period_level: quarter
                  period_column: posted
                  natural_key_columns: [no, _period]
                  options: {delimiter: "\\t", skip_footer: 1}
                  columns:
                    - {name: no, type: string, nullable: no, optional: true, header: 1.50, description: Number}
                    - {name: posted, type: date}
                """);

        assertThat(workspace.faults()).isEmpty();
        assertThat(workspace.datasets())
                .containsExactly(new Dataset(
                        new Text("id", "0012", new Location("w.yaml", 2)),
                        3,
                        false,
                        TemporalMode.PERIOD,
                        PeriodLevel.QUARTER,
                        "posted",
                        null,
                        null,
                        List.of("no", "_period"),
                        List.of(
                                new DeclaredColumn(name("no", 12), ColumnType.STRING, false, true, "1.50", "Number"),
                                new DeclaredColumn(name("posted", 13), ColumnType.DATE, true, false, "posted", "")),
                        Map.of("delimiter", "\t", "skip_footer", "1"),
                        "Postings"));
    }

    private static Text name(String name, int line) {
        return new Text("name", name, new Location("w.yaml", line));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            type: decimal                          | decimal(38,9)
            type: decimal, precision: 10           | decimal(10,0)
            type: decimal, scale: 2                | decimal(38,2)
            type: DECIMAL, precision: 18, scale: 2 | decimal(18,2)
            """)
    void aDecimalFillsInWhatItLeavesOut(String keys, String type) {
        assertThat(readColumn("{name: x, " + keys + "}")
                        .datasets()
                        .get(0)
                        .columns()
                        .get(0)
                        .type())
                .hasToString(type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {name: x}                                        | lacks the key "type" under "columns"
            {name: x, type: strnig}                          | did you mean "string"?
            {name: x, type: nested}                          | unknown type "nested"
            {name: x, type: decimal(18,2)}                   | precision: 18, scale: 2
            {name: x, type: decimal, precision: 39}          | from 1 to 38 for "precision"
            {name: x, type: decimal, precision: 4, scale: 5} | from 0 to 4 for "scale"
            {name: x, type: decimal, scale: -1}              | from 0 to 38 for "scale"
            {name: x, type: integer, precision: 4}           | not a decimal
            {name: x, type: date, nullable: maybe}           | true or false for "nullable"
            {name: x, type: date, nulable: true}             | did you mean "nullable"?
            {name: _DELETED, type: string}                   | Its type is boolean
            x                                                | needs keys and values under "columns"
            """)
    void aFaultyColumnIsOneFaultAtItsLine(String column, String message) {
        assertThat(onlyFault(readColumn(column))).contains("INVALID_DEFINITION", "w.yaml:5: dataset \"a\"", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id: a                                                 | lacks the key "temporal_mode"
            temporal_mode: period                                 | the dataset lacks the key "id"
            id: a, temporal_mod: period                           | did you mean "temporal_mode"?
            id: ../a, temporal_mode: period                       | id that is not allowed
            id: .a, temporal_mode: period                         | id that is not allowed
            id: a*, temporal_mode: period                         | id that is not allowed
            id: a, id: b, temporal_mode: period                   | repeats the key "id"
            id: a, temporal_mode: period, version: 0              | from 1 up
            id: a, temporal_mode: period, version: 1.5            | from 1 up
            id: a, temporal_mode: period, version: 4294967297     | from 1 up
            id: a, temporal_mode: period, status: off             | Available: active, disabled
            id: a, temporal_mode: period, resolver_id: lake       | the resolver "lake", which is not defined
            id: a, temporal_mode: snapshot, period_column: day    | would not filter
            id: a, temporal_mode: period, options: {sheet: [a]}   | single value for "sheet"
            id: a, temporal_mode: period, period_column: n, columns: [{name: n, type: integer}] | of type integer
            id: a, temporal_mode: period, natural_key_columns: m, columns: [{name: n, type: date}] | does not declare
            id: a, temporal_mode: period, columns: [{name: n, type: date}, {name: N, type: date}] | "N" twice
            """)
    void aFaultyDatasetIsOneFaultAndIsNotOffered(String keys, String message) {
        Workspace workspace = read("dataset: {" + keys + "}");

        assertThat(onlyFault(workspace)).contains("w.yaml:1", message);
        assertThat(workspace.datasets()).isEmpty();
    }
}
