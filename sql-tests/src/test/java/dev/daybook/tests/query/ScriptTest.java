package dev.daybook.tests.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.tests.TestWorkspace;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import net.hydromatic.quidem.Quidem;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the Quidem scripts. With {@code -Dscripts.rewrite} it writes what they gave back into them, for review. */
class ScriptTest {
    private static final Path SCRIPTS = Path.of("src/test/resources/scripts");

    private static Path folder;

    @BeforeAll
    static void declare(@TempDir Path temporary) {
        folder = temporary;
        String january =
                "SELECT '2026-01' AS _period, range AS id, 'A' || range % 3 AS account, IF(range % 2 = 0, 'EUR', 'GBP') AS currency, "
                        + "(range % 5 * 1.25)::DECIMAL(9,2) AS amount FROM range(8192)";
        new TestWorkspace(folder)
                .dataset("ledger", "period", january, "ROW_GROUP_SIZE 2048")
                .dataset(
                        "rates",
                        "snapshot",
                        "FROM (VALUES ('EUR', 1.10), ('GBP', 1.30), ('CHF', NULL)) AS v(currency, rate)")
                .project("clean", "ledger", """
                        - {type: delete, selector: amount = 0}
                        - {type: update, assignments: [{column: doubled, expression: amount * 2}]}
                        - {type: output, destination: out/clean.parquet, columns: [id, account, doubled]}
                        """)
                .project("""
                        - type: update
                          joins: [{alias: fx, dataset_id: rates, on: fx.currency = currency}]
                          assignments: [{column: usd, expression: amount * fx.rate}]
                        - {type: output, destination: out/close.parquet, columns: [id, usd]}
                        """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dialect.iq", "subqueries.iq", "pipelines.iq"})
    void givesWhatItSays(String name) throws IOException {
        String script = Files.readString(SCRIPTS.resolve(name));
        StringWriter given = new StringWriter();

        new Quidem(Quidem.configBuilder()
                        .withReader(new StringReader(script))
                        .withWriter(given)
                        .withConnectionFactory((schema, reference) -> {
                            Connection connection = DriverManager.getConnection("jdbc:daybook:" + folder);
                            connection.setSchema(schema);
                            return connection;
                        })
                        .build())
                .execute();

        if (System.getProperty("scripts.rewrite") != null) {
            Files.writeString(SCRIPTS.resolve(name), given.toString());
        }
        assertThat(given.toString()).isEqualToNormalizingNewlines(script);
    }
}
