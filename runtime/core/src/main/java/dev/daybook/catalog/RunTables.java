package dev.daybook.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.daybook.planner.definition.Document;
import dev.daybook.planner.error.Location;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads and writes the records of runs. */
final class RunTables {
    private RunTables() {}

    /** The runs that meet a condition, oldest first. One that is no longer alive reads as killed, even if not yet marked. */
    static List<RunRecord> select(Transaction transaction, StateFolder folder, String condition, Object... values)
            throws SQLException, IOException {
        return transaction.query(
                "SELECT * FROM runs WHERE " + condition + " ORDER BY number", row -> run(row, folder), values);
    }

    private static RunRecord run(ResultSet row, StateFolder folder) throws SQLException, IOException {
        String id = row.getString("id");
        RunRecord.Status status =
                RunRecord.Status.valueOf(row.getString("status").toUpperCase(Locale.ROOT));
        return new RunRecord(
                id,
                row.getString("project"),
                row.getString("period"),
                Transaction.optional(row, "as_of", LocalDate::parse),
                Instant.parse(row.getString("started_at")),
                row.getLong("row_id_prefix"),
                status == RunRecord.Status.RUNNING && !Locks.isRunning(folder, id) ? RunRecord.Status.KILLED : status,
                Transaction.optional(row, "finished_at", Instant::parse),
                row.getString("error"));
    }

    static RunDetails details(Transaction transaction, String runId) throws SQLException, IOException {
        long run = number(transaction, runId);
        List<Document> definitions = transaction.query(
                "SELECT * FROM run_definitions JOIN texts USING (hash) WHERE run = ? ORDER BY position",
                row -> new Document(
                        row.getString("kind"),
                        row.getString("id"),
                        new Location(row.getString("file"), row.getInt("line")),
                        row.getString("text")),
                run);
        List<RunDetails.Input> inputs = transaction.query(
                "SELECT * FROM run_inputs WHERE run = ? ORDER BY position",
                row -> new RunDetails.Input(
                        row.getInt("operation"),
                        row.getString("dataset"),
                        Transaction.optional(row, "version", Integer::valueOf),
                        row.getBoolean("registered"),
                        row.getBoolean("pinned"),
                        Transaction.optional(row, "read_start", LocalDate::parse),
                        Transaction.optional(row, "read_end", LocalDate::parse),
                        files(transaction, run, row.getInt("position"))),
                run);
        List<RunDetails.Written> outputs = transaction.query(
                "SELECT * FROM run_outputs WHERE run = ? ORDER BY operation",
                row -> new RunDetails.Written(
                        row.getInt("operation"),
                        row.getString("destination"),
                        Transaction.optional(row, "row_count", Long::valueOf),
                        row.getString("dataset"),
                        Transaction.optional(row, "version", Integer::valueOf)),
                run);
        return new RunDetails(definitions, inputs, outputs);
    }

    private static List<RunDetails.SourceFile> files(Transaction transaction, long run, int input)
            throws SQLException, IOException {
        return transaction.query(
                "SELECT * FROM run_files WHERE run = ? AND input = ? ORDER BY position",
                row -> new RunDetails.SourceFile(
                        row.getString("path"), row.getLong("size"), Instant.parse(row.getString("modified_at"))),
                run,
                input);
    }

    static void insert(Transaction transaction, RunRecord run, RunDetails details) throws SQLException, IOException {
        transaction.update(
                "INSERT INTO runs (id, project, period, as_of, started_at, row_id_prefix, status) VALUES (?, ?, ?, ?, ?, ?, ?)",
                run.id(),
                run.project(),
                run.period(),
                run.asOf(),
                run.startedAt(),
                run.rowIdPrefix(),
                run.status());
        long number = number(transaction, run.id());
        int position = 0;
        for (Document document : details.definitions()) {
            String hash = Hashing.sha256().hashString(document.text(), UTF_8).toString();
            transaction.update("INSERT OR IGNORE INTO texts VALUES (?, ?)", hash, document.text());
            transaction.update(
                    "INSERT INTO run_definitions VALUES (?, ?, ?, ?, ?, ?, ?)",
                    number,
                    position++,
                    document.kind(),
                    document.id(),
                    document.location().file(),
                    document.location().line(),
                    hash);
        }
        for (int index = 0; index < details.inputs().size(); index++) {
            insert(transaction, number, index, details.inputs().get(index));
        }
        for (RunDetails.Written output : details.outputs()) {
            transaction.update(
                    "INSERT INTO run_outputs VALUES (?, ?, ?, NULL, ?, NULL)",
                    number,
                    output.operation(),
                    output.destination(),
                    output.dataset());
        }
    }

    private static void insert(Transaction transaction, long run, int index, RunDetails.Input input)
            throws SQLException {
        transaction.update(
                "INSERT INTO run_inputs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                run,
                index,
                input.operation(),
                input.dataset(),
                input.version(),
                input.registered(),
                input.pinned(),
                input.start(),
                input.end());
        int position = 0;
        for (RunDetails.SourceFile file : input.files()) {
            transaction.update(
                    "INSERT INTO run_files VALUES (?, ?, ?, ?, ?, ?)",
                    run,
                    index,
                    position++,
                    file.path(),
                    file.size(),
                    file.modifiedAt());
        }
    }

    /** Notes that an output was published, and the version that it went into, if any. */
    static void published(Transaction transaction, String runId, int operation, long rows, @Nullable Integer version)
            throws SQLException, IOException {
        transaction.update(
                "UPDATE run_outputs SET row_count = ?, version = coalesce(?, version) WHERE run = ? AND operation = ?",
                rows,
                version,
                number(transaction, runId),
                operation);
    }

    /** The operations of a run that were to register a slice, and have not. */
    static List<Integer> unregistered(Transaction transaction, String runId) throws SQLException, IOException {
        return transaction.query(
                "SELECT operation FROM run_outputs WHERE run = ? AND dataset IS NOT NULL AND version IS NULL",
                row -> row.getInt(1),
                number(transaction, runId));
    }

    static void end(Transaction transaction, String runId, RunRecord.Status status, @Nullable String error)
            throws SQLException {
        Instant at = status == RunRecord.Status.KILLED ? null : Instant.now().truncatedTo(ChronoUnit.MICROS);
        transaction.update(
                "UPDATE runs SET status = ?, finished_at = ?, error = ? WHERE id = ?", status, at, error, runId);
    }

    private static long number(Transaction transaction, String runId) throws SQLException, IOException {
        return transaction.number("SELECT coalesce(max(number), 0) FROM runs WHERE id = ?", runId);
    }
}
