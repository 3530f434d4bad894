package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Passwords, and a database for which Daybook has nothing but its driver. */
class DatasourceTest {
    private TestWorkspace workspace;

    @BeforeEach
    void define(@TempDir Path root) {
        workspace = new TestWorkspace(root)
                .dataset("ledger", "snapshot", "SELECT 1 AS n")
                .project(DatabaseContract.TO_TABLE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            url: 'jdbc:none://etl:s3cret@127.0.0.1/x'                       | no driver accepts
            url: 'jdbc:postgresql://etl:s3cret@127.0.0.1/x'                 | before the host
            url: 'jdbc:postgresql://127.0.0.1:port/x?password=s3cret'       | no driver accepts
            url: 'postgresql://etl:s3cret@127.0.0.1/x'                      | needs a JDBC URL
            url: 'jdbc:none:x?password=s3cret                               | not valid YAML
            url: jdbc:none:x;password=s3cret,more                           | cut short
            url: 'jdbc:sqlite:x', password: s3cret                          | unknown key "password"
            url: 'jdbc:sqlite:x', password_env: s3cret!                     | name of an environment variable
            url: 'jdbc:duckdb:', password_env: s3cret                       | which is not set
            url: 'jdbc:duckdb:', password_env: NO_SUCH_PASSWORD             | NO_SUCH_PASSWORD, which is not set
            url: 'jdbc:duckdb:/dev/null/x?password=s3cret'                  | WRITE_FAILED
            url: 'jdbc:sqlite::memory:'                                     | path of a file
            """)
    void aFaultNamesItsCauseAndNoPassword(String keys, String message) {
        workspace.write("warehouse.yaml", "datasource: {id: warehouse, " + keys + "}");

        assertThat(workspace
                        .command("--debug", "run", "close", "--period", "2026-01")
                        .err())
                .contains(message)
                .doesNotContain("s3cret");
    }

    @Test
    void theCatalogHoldsNoUrl() throws IOException {
        workspace
                .write(
                        "close.yaml",
                        workspace.text("close.yaml")
                                + "---\ndatasource: {id: warehouse, url: 'jdbc:sqlite:x.db?password=s3cret'}")
                .run();

        try (Stream<Path> files = Files.walk(workspace.path(".daybook"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file)
                            .content(java.nio.charset.StandardCharsets.ISO_8859_1)
                            .doesNotContain("s3cret"));
        }
    }

    @Test
    void anyDriverOnTheClassPathServes() {
        workspace
                .write(
                        "warehouse.yaml",
                        "datasource: {id: warehouse, url: 'jdbc:duckdb:" + workspace.path("books.duckdb") + "'}")
                .dataset(
                        "ledger",
                        "snapshot",
                        "SELECT i AS n, 'x' || i AS s, 0.25 AS amount, DATE '2026-01-05' AS day, NULL::INT AS gap FROM range(3) t(i)");
        workspace.run();
        workspace.run();
        workspace
                .write("back.yaml", """
                dataset: {id: closed, temporal_mode: period, resolver_id: tables}
                ---
                resolver: {id: tables, rules: [{datasource_id: warehouse, table: "{{dataset_id}}"}]}
                """)
                .project(
                        "close",
                        "closed",
                        "- {type: output, selector: n > 0, destination: out/all.csv, columns: ['*']}")
                .run();

        assertThat(workspace.text("out/all.csv").lines().skip(1))
                .containsExactly("1,x1,0.25,2026-01-05,", "2,x2,0.25,2026-01-05,");
    }
}
