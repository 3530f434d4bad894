package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqliteTest extends DatabaseContract {
    @Override
    Connection create() throws SQLException {
        workspace.write("warehouse.yaml", "datasource: {id: warehouse, url: 'jdbc:sqlite:books.db'}");
        return DriverManager.getConnection("jdbc:sqlite:" + workspace.path("books.db"));
    }

    @Override
    void sabotage() {
        execute("CREATE TRIGGER stop BEFORE INSERT ON closed WHEN new.n = 9000 BEGIN SELECT RAISE(FAIL, 'stop'); END");
    }

    @Test
    void filtersFindTheSameRowsAsInAFile() {
        checkFiltersAgreeWithFiles("text COLLATE NOCASE", "real");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            decimal(20,2) | 12345678901234567.89 | WRITE_FAILED
            real          | 'nan'::DOUBLE        | WRITE_FAILED
            string        | '0012'               | TYPE_MISMATCH
            """)
    void affinityNeverChangesAValue(String type, String value, String code) {
        checkRefused(type, value, code);
    }

    @Test
    void aValueOfAnotherTypeThanItsColumnIsBadData() {
        execute("CREATE TABLE gl (n integer)", "INSERT INTO gl VALUES (1), ('n/a')");
        source("ledger", "gl", "temporal_mode: snapshot");

        assertThat(workspace.project(TO_CSV).failure()).hasMessageContainingAll("BAD_DATA", "'n/a'");
    }

    @Test
    void rowsThatAConflictClauseWouldDropFailTheWrite() {
        execute("CREATE TABLE closed (n integer UNIQUE ON CONFLICT IGNORE, _period text)");
        workspace.dataset("ledger", "snapshot", "SELECT 1 AS n FROM range(2)").project(TO_TABLE);

        assertThat(workspace.failure()).hasMessageContainingAll("WRITE_FAILED", "not the 2 written");
    }

    @Test
    void onlyWritingCreatesTheFile() {
        workspace.write("warehouse.yaml", "datasource: {id: warehouse, url: 'jdbc:sqlite:out/new.db'}");
        workspace.dataset("ledger", "snapshot", "SELECT 1 AS n").project(TO_TABLE);
        assertThat(workspace.command("validate").status()).isZero();
        assertThat(workspace.path("out")).doesNotExist();

        workspace.run();
        assertThat(workspace.path("out/new.db")).isNotEmptyFile();
    }
}
