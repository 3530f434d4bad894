package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lookups by range go through an index, whatever the type of the bounds. */
class RangeLookupTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            x                                         | v >= b.lo AND v < b.hi
            x                                         | b.lo < v AND b.hi >= v AND k = b.k
            DATE '2026-01-01' + x::INT                | (b.lo IS NULL OR b.lo <= v) AND (b.hi IS NULL OR b.hi > v)
            "'ACCOUNT-NUMBER-' || (x + 5000)"        | v BETWEEN b.lo AND b.hi AND v <> b.hi
            (x + 5000)::VARCHAR                       | v >= b.lo AND v < b.hi
            (x * 1e18)::DECIMAL(38,2)                 | v >= b.lo AND v < b.hi
            x / 7                                     | v >= b.lo AND v < b.hi
            """)
    void findsWhatAJoinFinds(String value, String condition, @TempDir Path root) {
        TestWorkspace workspace = new TestWorkspace(root)
                .dataset(
                        "ledger",
                        "snapshot",
                        "SELECT id, id % 2 k, " + value
                                + " v FROM (SELECT i id, IF(i % 50 = 0, NULL, i * 37 % 1400 - 700) x FROM range(9000) t(i))")
                .dataset("bands", "snapshot", """
                        WITH edges AS (SELECT n, %s edge FROM (SELECT n, IF(n IN (0, 60), NULL, n * 20 - 600) x FROM range(61) t(n)))
                        SELECT l.n band, l.n %% 2 k, l.edge lo, h.edge hi FROM edges l JOIN edges h ON h.n = l.n + 1 WHERE l.n %% 7 <> 3 ORDER BY hash(l.n)""".formatted(value))
                .project("""
                        - type: update
                          joins: [{alias: b, dataset_id: bands, required: false, on: "%s"}]
                          assignments: [{column: band, expression: b.band}]
                        - {type: output, destination: out/a.parquet, columns: [id, band]}
                        """.formatted(condition));
        workspace.run();
        assertThat(workspace.rows("out/a.parquet"))
                .isEqualTo(DuckDb.rows("SELECT id, band FROM %s l LEFT JOIN %s b ON %s ORDER BY id"
                        .formatted(
                                workspace.table("data/ledger.parquet"),
                                workspace.table("data/bands.parquet"),
                                condition.replace(" k =", " l.k ="))));
    }

    @Test
    void aWideRangeThatOverlapsLaterOnesIsAmbiguous(@TempDir Path root) {
        TestWorkspace workspace = new TestWorkspace(root)
                .dataset("ledger", "snapshot", "SELECT 55 v")
                .dataset("bands", "snapshot", "FROM (VALUES (0, 100), (10, 20), (30, 40), (50, 60)) t(lo, hi)")
                .project(
                        "- {type: update, joins: [{alias: b, dataset_id: bands, on: v BETWEEN b.lo AND b.hi}], assignments: [{column: lo, expression: b.lo}]}");
        assertThat(workspace.failure()).hasMessageContainingAll("LOOKUP_AMBIGUOUS", "v = 55");
    }
}
