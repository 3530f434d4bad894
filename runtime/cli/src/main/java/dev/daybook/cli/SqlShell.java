package dev.daybook.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.sql.Access;
import dev.daybook.sql.QueryResult;
import dev.daybook.sql.SqlService;
import dev.daybook.sql.TableInfo;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Runs queries and prints their results: one, a script of them, or those typed at a terminal. */
final class SqlShell {
    private static final String GREETING =
            "End a query with a semicolon. \\d lists the tables, \\d NAME a table's columns, and \\q leaves.";

    private final SqlService sql;
    private final ResultFormat format;
    private final PrintWriter out;
    private volatile @Nullable QueryResult running;

    SqlShell(SqlService sql, ResultFormat format, PrintWriter out) {
        this.sql = sql;
        this.format = format;
        this.out = out;
    }

    void run(String query) throws IOException {
        try (QueryResult result =
                sql.prepare(query, SqlService.DEFAULT_SCHEMA, Access.ADMIN).execute(List.of())) {
            running = result;
            format.print(result, out);
        } finally {
            running = null;
        }
    }

    /** Stops at the first query that fails. The last needs no semicolon. */
    void runScript(String text) throws IOException {
        for (String query : Script.of(text).all()) {
            run(query);
        }
    }

    void converse(PrintWriter err) throws IOException {
        try (Terminal terminal =
                TerminalBuilder.builder().encoding(UTF_8).dumb(true).build()) {
            terminal.handle(Terminal.Signal.INT, signal -> cancel());
            LineReader lines = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.INSERT_TAB, true)
                    .build();
            out.println(GREETING);
            String pending = "";
            while (true) {
                try {
                    String line = lines.readLine(pending.isEmpty() ? "daybook> " : "       > ");
                    if (pending.isEmpty() && line.strip().matches("(?i)(\\\\q|quit|exit);?")) {
                        return;
                    }
                    pending = answer(pending + line + "\n");
                } catch (DaybookException e) {
                    err.println(e.getMessage());
                    pending = "";
                } catch (UserInterruptException e) {
                    pending = "";
                } catch (EndOfFileException e) {
                    return;
                }
            }
        }
    }

    /** Acts on what is complete of the typed text, and returns the rest. */
    private String answer(String typed) throws IOException {
        if (typed.strip().startsWith("\\d")) {
            describe(CharMatcher.anyOf(" ;").trimFrom(typed.strip().substring("\\d".length())));
            return "";
        }
        Script script = Script.of(typed);
        for (String query : script.complete()) {
            run(query);
        }
        return script.rest();
    }

    private void describe(String name) {
        Listing listing = name.isEmpty()
                ? new Listing("table", "description")
                : new Listing("table", "column", "type", "description");
        for (TableInfo table : sql.tables(Access.ADMIN)) {
            String fullName = table.schema() + "." + table.name();
            if (name.isEmpty()) {
                listing.add(fullName, table.description());
            } else if (name.equalsIgnoreCase(fullName) || name.equalsIgnoreCase(table.name())) {
                table.columns()
                        .forEach(info -> listing.add(
                                fullName, info.column().name(), info.column().type(), info.description()));
            }
        }
        listing.print(out);
    }

    private void cancel() {
        QueryResult result = running;
        if (result != null) {
            result.cancel();
        }
    }
}
