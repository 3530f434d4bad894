package dev.daybook.catalog;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.period.PeriodLevel;
import dev.daybook.planner.type.ColumnType;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The registered datasets at one revision, in memory. A version's list of slices is put together when asked for. */
record Contents(
        String revision,
        ImmutableListMultimap<String, DatasetVersion> heads,
        ImmutableListMultimap<String, Tenure> tenures) {
    static final Contents EMPTY = new Contents("", ImmutableListMultimap.of(), ImmutableListMultimap.of());

    /** The versions that show a slice: from {@code addedIn} up to, but not including, {@code droppedIn}. */
    record Tenure(Slice slice, int addedIn, int droppedIn) {
        boolean covers(int version) {
            return addedIn <= version && version < droppedIn;
        }
    }

    /** These contents if they are still the stored ones, else those. */
    Contents refreshed(Transaction transaction) throws SQLException, IOException {
        String stored = transaction
                .query("SELECT revision FROM state", row -> row.getString(1))
                .get(0);
        if (stored.equals(revision)) {
            return this;
        }
        ImmutableListMultimap<String, RegisteredColumn> layouts = ImmutableListMultimap.copyOf(transaction.query(
                "SELECT * FROM layouts ORDER BY layout, position",
                row -> Map.entry(row.getString("layout"), column(row))));
        List<DatasetVersion> versions = transaction.query(
                "SELECT * FROM versions JOIN datasets ON name = dataset ORDER BY dataset, version",
                row -> new DatasetVersion(
                        row.getString("id"),
                        row.getString("dataset"),
                        row.getInt("version"),
                        row.getString("project"),
                        row.getString("run_id"),
                        Instant.parse(row.getString("created_at")),
                        layouts.get(row.getString("layout")),
                        List.of()));
        return new Contents(
                stored,
                Multimaps.index(versions, DatasetVersion::name),
                ImmutableListMultimap.copyOf(transaction.query(
                        "SELECT * FROM slices ORDER BY period_start",
                        row -> Map.entry(
                                row.getString("dataset"), tenure(row, layouts.get(row.getString("layout")))))));
    }

    private static RegisteredColumn column(ResultSet row) throws SQLException {
        ColumnType.Kind kind = ColumnType.Kind.valueOf(row.getString("type").toUpperCase(Locale.ROOT));
        return new RegisteredColumn(
                row.getString("name"),
                new ColumnType(kind, row.getInt("precision"), row.getInt("scale")),
                row.getString("description"));
    }

    private static Tenure tenure(ResultSet row, List<RegisteredColumn> columns) throws SQLException {
        String identifier = row.getString("period");
        Period period = identifier == null
                ? null
                : new Period(
                        identifier,
                        PeriodLevel.valueOf(row.getString("period_level").toUpperCase(Locale.ROOT)),
                        LocalDate.parse(row.getString("period_start")),
                        LocalDate.parse(row.getString("period_end")));
        return new Tenure(
                new Slice(
                        row.getString("run_id"),
                        row.getInt("operation"),
                        period,
                        columns,
                        row.getLong("row_count"),
                        row.getBoolean("includes_deleted")),
                row.getInt("added_in"),
                requireNonNullElse(Transaction.optional(row, "dropped_in", Integer::valueOf), Integer.MAX_VALUE));
    }

    Optional<DatasetVersion> latest(String name) {
        return heads.get(name).reverse().stream().findFirst().map(this::withSlices);
    }

    DatasetVersion withSlices(DatasetVersion head) {
        List<Slice> slices = tenures.get(head.name()).stream()
                .filter(tenure -> tenure.covers(head.version()))
                .map(Tenure::slice)
                .toList();
        return new DatasetVersion(
                head.id(),
                head.name(),
                head.version(),
                head.project(),
                head.runId(),
                head.createdAt(),
                head.columns(),
                slices);
    }
}
