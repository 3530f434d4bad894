package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.planner.error.ErrorCode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LookupTest {
    private final TestWorkspace workspace;

    LookupTest(@TempDir Path root) {
        workspace = new TestWorkspace(root)
                .dataset(
                        "ledger",
                        "snapshot",
                        "FROM (VALUES (10, 'EUR'), (20, 'GBP'), (30, 'USD')) t(amount, currency)");
        rates("('EUR', 1.1), ('GBP', 1.3), ('USD', 1.0)");
    }

    private void rates(String rows) {
        workspace.dataset("rates", "snapshot", "FROM (VALUES " + rows + ") t(currency, rate)");
    }

    private static String translate(String joinKeys, String selector) {
        return """
                - type: update
                  selector: %s
                  joins: [{alias: fx, dataset_id: rates, on: currency = fx.currency%s}]
                  assignments: [{column: usd, expression: amount * fx.rate}]
                """.formatted(selector, joinKeys);
    }

    @Test
    void eachRowGetsItsOneMatch() {
        assertThat(workspace.after(translate("", "TRUE"), "usd")).containsExactly("11.0", "26.0", "30.0");
    }

    @Test
    void aMissingMatchNamesTheKey() {
        rates("('EUR', 1.1), ('USD', 1.0)");

        workspace
                .project(translate("", "TRUE") + "- {type: output, destination: out/a.csv}")
                .assertFails(ErrorCode.LOOKUP_MISSED, "close.yaml:7", "rates", "currency = 'GBP'");
    }

    @Test
    void aNullKeyMatchesNothing() {
        rates("(NULL::VARCHAR, 1.1)");

        workspace
                .dataset("ledger", "snapshot", "SELECT 1 AS amount, NULL::VARCHAR AS currency")
                .project(translate("", "TRUE"))
                .assertFails(ErrorCode.LOOKUP_MISSED, "currency = NULL");
    }

    @Test
    void anOptionalJoinGivesNulls() {
        rates("('EUR', 1.1)");

        assertThat(workspace.after(translate(", required: false", "TRUE"), "usd"))
                .containsExactly("11.0", "NULL", "NULL");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", required: false"})
    void aPostingThatMatchesTwoRatesNamesTheKey(String joinKeys) {
        rates("('EUR', 1.1), ('GBP', 1.3), ('GBP', 1.3), ('USD', 1.0)");

        workspace.project(translate(joinKeys, "TRUE")).assertFails(ErrorCode.LOOKUP_AMBIGUOUS, "currency = 'GBP'");
    }

    @Test
    void duplicatesThatNoRowAsksForDoNoHarm() {
        rates("('EUR', 1.1), ('GBP', 1.3), ('USD', 1.0), ('JPY', 0.1), ('JPY', 0.2)");

        assertThat(workspace.after(translate("", "TRUE"), "usd")).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "- {type: output, destination: out/a.csv, columns: [amount]}",
                "- {type: output, destination: out/a.csv, selector: currency = 'EUR'}",
                "- {type: delete}\n- {type: output, destination: out/a.csv}",
                ""
            })
    void isCheckedEvenWhenNoOutputNeedsItsRowsOrColumns(String rest) {
        rates("('EUR', 1.1)");

        workspace.project(translate("", "TRUE") + rest).assertFails(ErrorCode.LOOKUP_MISSED, "GBP");
    }

    @Test
    void onlyTheSelectorsAliasFreeTermsExcuseARow() {
        rates("('EUR', 1.1), ('GBP', 1.3)");

        assertThat(workspace.after(translate("", "fx.rate > 1.2 AND currency <> 'USD'"), "usd"))
                .containsExactly("NULL", "26.0", "NULL");
        workspace.project(translate("", "fx.rate > 1.2")).assertFails(ErrorCode.LOOKUP_MISSED, "USD");
    }

    @Test
    void aSourceSelectorOrAnAggregationSettlesDuplicates() {
        rates("('EUR', 1.1), ('EUR', 1.5)");
        String highest = ", aggregation: {group_by: [currency], aggregations: [{column: rate, expression: MAX(rate)}]}";

        assertThat(workspace.after(translate(", source_selector: rate < 1.2", "amount = 10"), "usd"))
                .startsWith("11.0");
        assertThat(workspace.after(translate(highest, "amount = 10"), "usd")).startsWith("15.0");
    }

    @Test
    void skipsTheSourcesDeletedRows() {
        workspace.dataset(
                "rates",
                "snapshot",
                "FROM (VALUES ('EUR', 9.9, true), ('EUR', 1.1, false)) t(currency, rate, _deleted)");

        assertThat(workspace.after(translate("", "amount = 10"), "usd")).startsWith("11.0");
    }

    @Test
    void aJoinMayUseRangesAndEarlierAliases() {
        workspace.dataset("bands", "snapshot", "FROM (VALUES (0, 26, 'small'), (26, 99, 'large')) t(low, high, name)");

        assertThat(workspace.after("""
                - type: update
                  joins:
                    - {alias: fx, dataset_id: rates, on: fx.currency = currency}
                    - {alias: band, dataset_id: bands, on: amount * fx.rate >= band.low AND amount * fx.rate < band.high}
                  assignments: [{column: size, expression: band.name}]
                """, "size")).containsExactly("small", "large", "large");
    }

    @Test
    void keysOfDifferentScalesMatchByValue() {
        workspace.dataset(
                "names",
                "snapshot",
                "FROM (VALUES (10.00, 'ten'), (20.01, 'near'), (30.00, 'thirty')) t(amount, name)");

        assertThat(workspace.after("""
                - type: update
                  joins: [{alias: n, dataset_id: names, on: amount = n.amount, required: false}]
                  assignments: [{column: name, expression: n.name}]
                """, "name")).containsExactly("ten", "NULL", "thirty");
    }

    @Test
    void aJoinsColumnsNeedTheAliasAndEndWithTheOperation() {
        workspace.project(translate("", "rate > 1")).assertRefused(ErrorCode.COLUMN_NOT_FOUND, "\"rate\"");
        workspace
                .project(translate("", "TRUE") + "- {type: delete, selector: fx.rate > 1}")
                .assertRefused(ErrorCode.COLUMN_NOT_FOUND, "operation 2", "fx.rate");
    }
}
