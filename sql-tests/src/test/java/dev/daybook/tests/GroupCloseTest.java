package dev.daybook.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The second example, and the tutorial that walks through it. */
class GroupCloseTest {
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(\\S+)");
    private static final Pattern APPENDING = Pattern.compile("echo \"(.*)\" >> (\\S+)");
    /** Overhead is split here by ranking remainders, in cents. */
    private static final String POSTINGS = """
            WITH latest AS (
                SELECT *, posted_on[:7] AS month FROM %s
                QUALIFY loaded_at = MAX(loaded_at) OVER (PARTITION BY entity, journal, line)),
            rates AS (SELECT _period AS month, currency, average::DECIMAL(12,6) average, closing::DECIMAL(12,6) closing FROM %s),
            lines AS (
                SELECT * REPLACE (amount::DECIMAL(18,2) AS amount), ROUND(amount::DECIMAL(18,2) * average, 2) AS usd
                FROM latest JOIN rates USING (month, currency) JOIN %s USING (account)),
            shares AS (
                SELECT l.journal, l.month, h.department, h.place, (usd * 100)::BIGINT AS cents, heads::BIGINT AS weight,
                       SUM(weight) OVER (PARTITION BY journal) AS total
                FROM lines l JOIN (SELECT *, row_number() OVER () AS place FROM %s) h ON l.entity = h.entity
                WHERE l.department = 'Overhead' AND _period_from::DATE <= last_day(posted_on::DATE)
                  AND COALESCE(_period_to::DATE > last_day(posted_on::DATE), true)),
            costs AS (
                SELECT month, department, usd FROM lines WHERE class IN ('revenue', 'expense') AND partner IS NULL AND department <> 'Overhead'
                UNION ALL
                SELECT month, department, 0.01 * (cents * weight // total + (row_number() OVER (PARTITION BY journal ORDER BY cents * weight %% total DESC, place)
                       <= cents - SUM(cents * weight // total) OVER (PARTITION BY journal))::INT)::BIGINT FROM shares)
            """;

    private final TestWorkspace workspace;

    GroupCloseTest(@TempDir Path root) throws IOException {
        workspace = new TestWorkspace(root);
        Path example = Checkout.ROOT.resolve("examples/group");
        for (Path folder : List.of(example, example.resolve("data"))) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.{yaml,csv}")) {
                for (Path file : files) {
                    workspace.write(example.relativize(file).toString(), Files.readString(file));
                }
            }
        }
    }

    private String csv(String dataset) {
        return "read_csv(" + workspace.table("data/" + dataset + ".csv") + ", all_varchar = true)";
    }

    private List<String> written(String name) {
        return workspace
                .text("out/" + name + ".csv")
                .lines()
                .skip(1)
                .map(line -> line.replace(',', '|'))
                .toList();
    }

    @Test
    void itsFiguresMatchACalculationThatRollsNothingForward() {
        workspace.command("run", "--all", "--period", "2026-01..2026-03").success();
        String postings = POSTINGS.formatted(csv("feed"), csv("rates"), csv("accounts"), csv("headcount"));
        for (String month : List.of("2026-01", "2026-02", "2026-03")) {
            assertThat(written("trial_balance_" + month))
                    .hasSize(13)
                    .isEqualTo(DuckDb.rows(postings + """
                    , closed AS (
                        SELECT account, IF(partner IS NOT NULL, 0, IF(class IN ('asset', 'liability'), ROUND(SUM(amount) * r.closing, 2), SUM(usd))) AS usd
                        FROM lines l JOIN rates r ON l.currency = r.currency AND r.month = '%1$s' WHERE l.month <= '%1$s'
                        GROUP BY entity, account, partner, class, r.closing)
                    SELECT account, name, SUM(usd)::DECIMAL(18,2)
                    FROM (FROM closed UNION ALL SELECT '3900', -SUM(usd) FROM closed) JOIN %2$s USING (account) GROUP BY ALL ORDER BY account
                    """.formatted(month, csv("accounts"))));
            assertThat(written("variance_" + month))
                    .hasSize(3)
                    .isEqualTo(DuckDb.rows(postings + """
                    SELECT department, actual, planned, actual - planned
                    FROM (SELECT department, SUM(usd)::DECIMAL(18,2) actual FROM costs WHERE month <= '%1$s' GROUP BY 1)
                    JOIN (SELECT department, SUM(budget_usd::DECIMAL(18,2)) planned FROM %2$s WHERE _period <= '%1$s' GROUP BY 1) USING (department)
                    ORDER BY department
                    """.formatted(month, csv("budget"))));
        }
    }

    @Test
    void theTutorialsCommandsPrintWhatItShows() {
        List<String> sessions = Checkout.matches("docs/group-close.md", "(?s)```console\n(.*?)```");
        assertThat(sessions).isNotEmpty();
        for (String step :
                Splitter.on(Pattern.compile("(?m)^\\$ ")).omitEmptyStrings().split(String.join("", sessions))) {
            String command = step.lines().findFirst().orElseThrow();
            String shown = step.lines()
                    .skip(1)
                    .map(line -> line.strip().equals("...") ? "(?s:.*)" : Pattern.quote(line + "\n"))
                    .collect(joining());
            assertThat(execute(command).replace("\r", "")).as(command).matches(shown);
        }
    }

    private String execute(String command) {
        Matcher appending = APPENDING.matcher(command);
        if (appending.matches()) {
            workspace.write(appending.group(2), workspace.text(appending.group(2)) + appending.group(1) + "\n");
            return "";
        }
        List<String> words = WORD.matcher(command)
                .results()
                .map(word -> word.group(word.group(1) == null ? 2 : 1))
                .toList();
        return words.get(0).equals("cat")
                ? workspace.text(words.get(1))
                : workspace
                        .command(words.stream().skip(1).toArray(String[]::new))
                        .success();
    }
}
