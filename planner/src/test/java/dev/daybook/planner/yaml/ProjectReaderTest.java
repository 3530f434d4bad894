package dev.daybook.planner.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.definition.Aggregation;
import dev.daybook.planner.definition.Append;
import dev.daybook.planner.definition.AppendColumn;
import dev.daybook.planner.definition.AsOf;
import dev.daybook.planner.definition.Assignment;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.definition.Delete;
import dev.daybook.planner.definition.Header;
import dev.daybook.planner.definition.Join;
import dev.daybook.planner.definition.Operation;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.SortKey;
import dev.daybook.planner.definition.Summarize;
import dev.daybook.planner.definition.Unreadable;
import dev.daybook.planner.definition.Update;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectReaderTest extends WorkspaceFixture {
    private static Text text(String key, String value, int line) {
        return new Text(key, value, new Location("w.yaml", line));
    }

    private static Header header(String type) {
        return new Header(1, type, null, new Location("w.yaml", 5));
    }

    private Operation operation(String yaml) {
        Workspace workspace = readOperations(yaml);
        assertThat(workspace.faults()).isEmpty();
        return workspace.project("p").operations().get(0);
    }

    @Test
    void readsAProjectWithItsSelectorsAndOverrides() {
        Workspace workspace = read("""
                project:
                  id: p
                  description: The close
                  input: {dataset_id: ledger, dataset_version: 1}
                  selectors: {EMEA: "region = 'EMEA'"}
                  resolver_overrides: {ledger: sandbox}
                  operations:
                    - {type: delete, name: Drop empty lines, description: Noise}
                ---
                resolver: {id: sandbox, rules: [{path: sandbox}]}
                ---
                """ + LEDGER);
        Project project = workspace.project("p");

        assertThat(workspace.faults()).isEmpty();
        assertThat(project.input())
                .isEqualTo(new DatasetReference(text("dataset_id", "ledger", 4), 1, AsOf.PERIOD_START));
        assertThat(project.selectors()).isEqualTo(Map.of("EMEA", text("EMEA", "region = 'EMEA'", 5)));
        assertThat(project.resolverOverrides()).isEqualTo(Map.of("ledger", text("ledger", "sandbox", 6)));
        assertThat(project.operations().get(0).header().site().subject()).isEqualTo("operation 1 (Drop empty lines)");
    }

    @Test
    void readsAnUpdate() {
        DatasetReference rates = new DatasetReference(text("dataset_id", "rates", 7), null, AsOf.PERIOD_END);

        assertThat(operation("""
                        - type: update
                          selector: amount > 0
                          joins: [{alias: fx, dataset_id: rates, as_of: period_end, on: a = fx.a, source_selector: b}]
                          assignments:
                            - {column: no, expression: 0012}
                            - {column: note, expression: null, type: string}
                        """))
                .isEqualTo(new Update(
                        header("update"),
                        text("selector", "amount > 0", 6),
                        List.of(new Join(
                                text("alias", "fx", 7),
                                rates,
                                text("on", "a = fx.a", 7),
                                true,
                                text("source_selector", "b", 7),
                                null)),
                        List.of(
                                new Assignment(text("column", "no", 9), text("expression", "0012", 9), null),
                                new Assignment(
                                        text("column", "note", 10),
                                        text("expression", "NULL", 10),
                                        ColumnType.STRING))));
    }

    @Test
    void readsAnAggregate() {
        Assignment total = new Assignment(text("column", "n", 5), text("expression", "COUNT(*)", 5), null);

        assertThat(operation("- {type: aggregate, group_by: a, aggregations: [{column: n, expression: COUNT(*)}]}"))
                .isEqualTo(new Summarize(
                        header("aggregate"),
                        null,
                        new Aggregation(List.of(text("group_by", "a", 5)), List.of(total)),
                        true));
    }

    @Test
    void readsAnAppend() {
        Assignment sum = new Assignment(text("column", "n", 7), text("expression", "SUM(n)", 7), null);

        assertThat(operation("""
                        - type: append
                          source: {dataset_id: budgets}
                          aggregation: {group_by: [], aggregations: [{column: n, expression: SUM(n)}]}
                          columns: [a, {column: b, expression: n}]
                        """))
                .isEqualTo(new Append(
                        header("append"),
                        new DatasetReference(text("dataset_id", "budgets", 6), null, AsOf.PERIOD_START),
                        null,
                        new Aggregation(List.of(), List.of(sum)),
                        List.of(
                                new AppendColumn.Kept(text("columns", "a", 8)),
                                new AppendColumn.Computed(
                                        new Assignment(text("column", "b", 8), text("expression", "n", 8), null)))));
    }

    @Test
    void readsAnOutput() {
        assertThat(operation("""
                        - type: output
                          destination: out/{{period}}.parquet
                          columns: ["*", _deleted]
                          include_deleted: true
                          options: {compression: zstd}
                        """))
                .isEqualTo(new Output(
                        header("output"),
                        null,
                        List.of(text("columns", "*", 7), text("columns", "_deleted", 7)),
                        true,
                        List.of(),
                        null,
                        text("destination", "out/{{period}}.parquet", 6),
                        null,
                        Map.of("compression", "zstd")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            amount                                          | amount      | false | false
            desc                                            | desc        | false | false
            amount desc                                     | amount      | true  | false
            cost center ASC                                 | cost center | false | false
            amount nulls first                              | amount      | false | true
            amount DESC NULLS FIRST                         | amount      | true  | true
            {column: item desc}                             | item desc   | false | false
            {column: amount, direction: desc, nulls: first} | amount      | true  | true
            """)
    void readsASortKeyInEitherForm(String written, String column, boolean descending, boolean nullsFirst) {
        SortKey key = ((Output) operation("- {type: output, destination: o.csv, order_by: [" + written + "]}"))
                .orderBy()
                .get(0);

        assertThat(key.column().value()).isEqualTo(column);
        assertThat(key.descending()).isEqualTo(descending);
        assertThat(key.nullsFirst()).isEqualTo(nullsFirst);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "~", "null", "\"\"", "' '", "# amount = 0"})
    void anEmptySelectorNeverMeansAllRows(String selector) {
        Workspace workspace = readOperations("- type: delete\n  selector: " + selector);

        assertThat(onlyFault(workspace)).contains("w.yaml:6: operation 1 (delete) has no value for \"selector\"");
        assertThat(workspace.project("p").operations().get(0)).isInstanceOf(Unreadable.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {selector: a}                                         | lacks the key "type"
            delete                                                | lacks the key "type"
            {type: delte}                                         | did you mean "delete"?
            {type: delete, selector: a, selector: b}              | repeats the key "selector"
            {type: delete, selector: {{EMEA}}}                    | as in "{{EMEA}}"
            {type: delete, selector: a IN (1, 2, 3)}              | "selector" cut short by a comma
            {type: delete, selector: ! (a = 1)}                   | Write NOT
            {type: update}                                        | lacks the key "assignments"
            {type: update, assignments: []}                       | nothing under "assignments"
            {type: update, assignments: {column: a}}              | Start each entry with a dash
            {type: update, assignments: [{column: a, expression: COALESCE(a, 0)}]} | cut short by a comma
            {type: update, assignments: [{column: a, expression: ""}]}            | for empty text
            {type: update, assignments: [{column: a, expression: 1, scale: 2}]}   | not a decimal
            {type: update, assignments: [{column: a, expression: 1}, {column: A, expression: 2}]} | "A" twice
            {type: update, joins: [&j {alias: j, dataset_id: b, on: c}, *j], assignments: [{column: a, expression: 1}]} | alias "j" twice
            {type: append, source: budgets}                       | Its keys are: dataset_id
            {type: output}                                        | lacks the key "destination"
            {type: output, destination: o.csv, columns: []}       | nothing under "columns"
            {type: output, destination: o.csv, columns: [a, a]}   | lists the column "a" twice
            {type: output, destination: {datasource_id: a}}            | lacks the key "table"
            """)
    void aFaultyOperationIsOneFaultAndReadingGoesOn(String operation, String message) {
        Workspace workspace = readOperations("- " + operation + "\n- {type: delete}");

        assertThat(onlyFault(workspace)).contains("error[INVALID_DEFINITION]: w.yaml:5: operation 1", message);
        assertThat(workspace.faults().get(0).operation()).isEqualTo(1);
        assertThat(workspace.project("p").operations()).hasExactlyElementsOfTypes(Unreadable.class, Delete.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            selector: {{EMEA}} AND a                        ; as in "{{EMEA}}"
            {selector: a AND {{EMEA}}}                      ; as in "{{EMEA}}"
            {type: output, destination: out/{{period}}.csv} ; as in "{{EMEA}}"
            expression: '9' || code                         ; starts with a quote
            selector: "Net amount" > 0                      ; starts with a quote
            {selector: code IN ('A', 'B')}                  ; a comma ends a value
            columns: [*, _deleted]                          ; reads * as an alias
            destination: "out\\close.csv"                   ; starts an escape
            selector: note = 'ref: 1'                       ; holds ": "
            """)
    void sqlThatCollidesWithYamlGetsAHint(String line, String hint) {
        assertThat(onlyFault(readOperations("- " + line))).contains("w.yaml:5", "not valid YAML", hint);
    }

    @Test
    void anOperationWithOnlyAMisspeltKeyIsKeptAsItWasMeant() {
        Workspace workspace = readOperations("- type: delete\n  selecter:\n    a = 0");

        assertThat(onlyFault(workspace)).contains("w.yaml:6", "unknown key \"selecter\"", "did you mean \"selector\"?");
        assertThat(workspace.project("p").operations())
                .containsExactly(new Delete(header("delete"), text("selecter", "a = 0", 7)));
    }

    @Test
    void anUnreadableOperationTellsWhichColumnsItWouldHaveAdded() {
        Workspace workspace = readOperations("""
                - {type: updte, assignments: [{column: a, expression: 1}, {column: b}]}
                - {type: append, aggregation: {aggregations: [{column: c, expression: 1}]}, columns: [d]}
                """);

        assertThat(workspace.project("p").operations())
                .map(operation -> ((Unreadable) operation).assignedColumns())
                .containsExactly(List.of("a", "b"), List.of("c"));
    }

    @Test
    void everyFaultOfAnOperationIsFoundAtOnce() {
        Workspace workspace = readOperations("""
                - type: update
                  selector:
                  joins: [{alias: fx, dataset_id: rates, on: a, required: perhaps}]
                  assignments:
                    - {column: a}
                    - {column: b, expression: 1, type: money}
                """);

        assertThat(workspace.faults())
                .map(fault -> String.valueOf(fault.location()))
                .containsExactly("w.yaml:6", "w.yaml:7", "w.yaml:9", "w.yaml:10");
    }
}
