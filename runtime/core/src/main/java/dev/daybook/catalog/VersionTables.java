package dev.daybook.catalog;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.daybook.planner.period.Period;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/** Writes versions and their slices. */
final class VersionTables {
    private VersionTables() {}

    /** Stores a version as the successor of the latest. */
    static void insert(Transaction transaction, DatasetVersion version, List<Slice> before) throws SQLException {
        transaction.update(
                "INSERT INTO datasets VALUES (?, ?) ON CONFLICT DO UPDATE SET project = excluded.project",
                version.name(),
                version.project());
        transaction.update(
                "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?)",
                version.name(),
                version.version(),
                version.id(),
                layout(transaction, version.columns()),
                version.runId(),
                version.createdAt());
        for (Slice slice : before) {
            if (!version.slices().contains(slice)) {
                transaction.update(
                        "UPDATE slices SET dropped_in = ? WHERE run_id = ? AND operation = ?",
                        version.version(),
                        slice.runId(),
                        slice.operation());
            }
        }
        for (Slice slice : version.slices()) {
            if (!before.contains(slice)) {
                insert(transaction, version, slice);
            }
        }
        revise(transaction);
    }

    private static void insert(Transaction transaction, DatasetVersion version, Slice slice) throws SQLException {
        Optional<Period> period = Optional.ofNullable(slice.period());
        transaction.update(
                "INSERT INTO slices VALUES (?, ?, ?, ?, NULL, ?, ?, ?, ?, ?, ?, ?)",
                slice.runId(),
                slice.operation(),
                version.name(),
                version.version(),
                period.map(Period::identifier).orElse(null),
                period.map(Period::level).orElse(null),
                period.map(Period::start).orElse(null),
                period.map(Period::end).orElse(null),
                layout(transaction, slice.columns()),
                slice.rows(),
                slice.includesDeleted());
    }

    /** Tells readers that what they remember is out of date. */
    static void revise(Transaction transaction) throws SQLException {
        transaction.update("UPDATE state SET revision = ?", UUID.randomUUID());
    }

    private static String layout(Transaction transaction, List<RegisteredColumn> columns) throws SQLException {
        Hasher hasher = Hashing.sha256().newHasher();
        for (RegisteredColumn column : columns) {
            for (String part : List.of(column.name(), column.type().toString(), column.description())) {
                hasher.putInt(part.length()).putUnencodedChars(part);
            }
        }
        String layout = hasher.hash().toString();
        for (int position = 0; position < columns.size(); position++) {
            RegisteredColumn column = columns.get(position);
            transaction.update(
                    "INSERT OR IGNORE INTO layouts VALUES (?, ?, ?, ?, ?, ?, ?)",
                    layout,
                    position,
                    column.name(),
                    column.type().kind().name().toLowerCase(Locale.ROOT),
                    column.type().precision(),
                    column.type().scale(),
                    column.description());
        }
        return layout;
    }
}
