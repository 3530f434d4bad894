package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.error.ErrorCode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpdateTest {
    private final TestWorkspace workspace;

    UpdateTest(@TempDir Path root) {
        workspace = new TestWorkspace(root)
                .dataset(
                        "ledger",
                        "snapshot",
                        "FROM (VALUES (1, 10.00, 1.00), (2, -2.50, 0.00), (3, NULL, 3.00)) t(id, debit, credit)");
    }

    private TestWorkspace assigning(String assignments) {
        return workspace.project(
                "- {type: update, assignments: [" + assignments + "]}\n- {type: output, destination: out/a.parquet}");
    }

    @Test
    void allAssignmentsReadTheRowAsItWas() {
        assigning("{column: debit, expression: credit / 10}, {column: credit, expression: debit / 10}")
                .run();

        assertThat(workspace.rows("out/a.parquet", "debit, credit"))
                .containsExactly("0.10|1.00", "0.00|-0.25", "0.30|NULL");
    }

    @Test
    void rowsThatAreNotSelectedKeepTheirValuesAndGetNullInANewColumn() {
        assertThat(workspace.after("""
                - type: update
                  selector: debit > 0
                  assignments: [{column: debit, expression: -debit}, {column: side, expression: "'D'"}]
                """, "debit, side, _operation_seq"))
                .containsExactly("-10.00|D|1", "-2.50|NULL|0", "NULL|NULL|0");
    }

    @Test
    void aNewColumnTakesTheStatedTypeOrElseTheExpressions() {
        assigning(
                        "{column: a, expression: debit * credit}, {column: b, expression: debit, type: decimal, precision: 5, scale: 0}, "
                                + "{column: c, expression: null, type: date}")
                .run();

        assertThat(workspace.rows("out/a.parquet", "a, b, typeof(b), typeof(c)"))
                .startsWith("10.0000|10|DECIMAL(5,0)|DATE", "0.0000|-3|DECIMAL(5,0)|DATE");
    }

    @Test
    void aValueTooLargeForItsColumnIsAnOverflow() {
        assigning("{column: debit, expression: debit * 10}").assertFails(ErrorCode.OVERFLOW, "operation 1", "100.00");
    }

    @Test
    void aSelectorGuardsTheAssignments() {
        assertThat(workspace.after(
                        "- {type: update, selector: credit <> 0, assignments: [{column: debit, expression: debit / credit}]}",
                        "debit"))
                .containsExactly("10.00", "-2.50", "NULL");
    }

    @Test
    void aValueThatNoOutputNeedsRaisesNoError() {
        assertThat(workspace.after(
                        "- {type: update, assignments: [{column: ratio, expression: debit / credit}]}", "id"))
                .hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "{column: id, expression: debit}; TYPE_MISMATCH; ROUND",
                "{column: debit, expression: CAST(debit AS DOUBLE)}; TYPE_MISMATCH; CAST",
                "{column: memo, expression: null}; TYPE_MISMATCH; has no type",
                "{column: debit, expression: credit, type: string}; TYPE_MISMATCH; already",
                "{column: _deleted, expression: TRUE}; INVALID_DEFINITION; system column",
                "{column: id, expression: 1}, {column: ID, expression: 2}; INVALID_DEFINITION; ID",
                "{column: a, expression: 1}, {column: b, expression: a}; COLUMN_NOT_FOUND; \"a\"",
                "{column: debit, expression: SUM(debit)}; INVALID_EXPRESSION; SUM",
                "{column: id, expression: (SELECT 1)}; INVALID_EXPRESSION; subquer"
            })
    void aFaultyAssignmentIsRefused(String assignments, ErrorCode code, String mention) {
        assigning(assignments).assertRefused(code, mention);
    }

    @Test
    void keywordsAndUnderscoresAreOrdinaryColumnNames() {
        workspace.dataset(
                "ledger",
                "snapshot",
                "SELECT 1 AS period, 2 AS \"value\", 3 AS \"year\", 4 AS \"date\", 5 AS \"user\", 6 AS \"Größe (€)\"");

        assertThat(workspace.after("""
                - type: update
                  assignments: [{column: _mine, expression: period + VALUE + year + date + user + "größe (€)"}]
                """, "_mine")).containsExactly("21");
    }

    @Test
    void aNamedSelectorStandsInParenthesesInAnyCondition() {
        workspace
                .dataset("other", "snapshot", "SELECT range AS id FROM range(5)")
                .write("close.yaml", """
                project:
                  id: close
                  input: {dataset_id: ledger}
                  selectors: {ENDS: id = 1 OR id = 3, LAST: "{{ENDS}} AND id > 1"}
                  operations:
                    - {type: delete, selector: "{{ENDS}} AND credit > 2"}
                    - {type: append, source: {dataset_id: other}, source_selector: "{{LAST}}"}
                    - {type: output, destination: out/a.csv, selector: "NOT {{LAST}} OR '{{LAST}}' <> '' AND debit IS NULL"}
                """)
                .run();

        assertThat(workspace.rows("out/a.csv", "id, _source_dataset"))
                .containsExactly("1|ledger", "2|ledger", "3|other");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "EMEA: id = 1; {{EMAE}}; EMEA",
                "A: '{{B}}', B: '{{A}}'; {{A}}; itself",
                "A: id = = 1; {{A}}; = =",
                "A: id = 1; {{A; {{A"
            },
            quoteCharacter = '`')
    void anUnknownCircularOrMalformedNamedSelectorIsRefused(String selectors, String use, String mention) {
        workspace
                .write("close.yaml", """
                project:
                  id: close
                  input: {dataset_id: ledger}
                  selectors: {%s}
                  operations: [{type: delete, selector: "%s"}]
                """.formatted(selectors, use))
                .assertRefused(ErrorCode.INVALID_EXPRESSION, mention);
    }
}
