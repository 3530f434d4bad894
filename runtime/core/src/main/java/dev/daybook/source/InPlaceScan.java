package dev.daybook.source;

import com.google.common.collect.Lists;
import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.FileStamp;
import dev.daybook.adapters.io.PlainFile;
import dev.daybook.adapters.io.Split;
import dev.daybook.engine.scan.ScanPlan;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.export.Origin;
import dev.daybook.planner.export.SqlTarget;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.Conversions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A scan whose files another engine can read where they lie.
 *
 * @param stamps the files as the run found them
 * @param unproven the columns whose conversions and checks no statistics vouch for, which our own reader has to see first
 */
public record InPlaceScan(List<Origin.File> files, Map<Path, FileStamp> stamps, List<Integer> unproven) {
    /** Empty if that engine might read some value otherwise than we do. */
    public static Optional<InPlaceScan> of(DatasetScan.Request scan, SqlTarget target, Expressions expressions) {
        List<StoredTable.Part> parts = ((StoredTable) scan.table()).parts();
        ImmutableBitSet needed = Terms.columnsOf(Lists.transform(parts, StoredTable.Part::restriction))
                .union(Terms.columnsOf(scan.filter()))
                .union(ImmutableBitSet.of(scan.columns()))
                .clear(scan.table().columns().size() - 1);
        Set<Split> kept = new ScanPlan(scan, expressions).keptSplits();
        List<Origin.File> files = new ArrayList<>();
        Map<Path, FileStamp> stamps = new HashMap<>();
        Set<Integer> unproven = new TreeSet<>();
        for (StoredTable.Part part : parts) {
            if (part.splits().stream().noneMatch(kept::contains)) {
                continue;
            }
            if (!(part.splits().get(0) instanceof DatasetSplit first)) {
                return Optional.empty();
            }
            PlainFile file = first.stored().plainFile().orElse(null);
            if (file == null
                    || !target.canRead(String.valueOf(file.path().getFileName()), Column.names(file.columns()))) {
                return Optional.empty();
            }
            Map<Integer, Origin.Supply> supplies = new HashMap<>();
            for (int index : needed) {
                FileColumn column = first.columns().get(index);
                if (!isPlain(column, file)) {
                    return Optional.empty();
                }
                Column stored = column.position() < 0 ? null : file.columns().get(column.position());
                supplies.put(index, new Origin.Supply(stored, column.constant()));
                if (!part.splits().stream()
                        .filter(kept::contains)
                        .allMatch(split -> isProven(column, ((DatasetSplit) split).stored()))) {
                    unproven.add(index);
                }
            }
            files.add(
                    new Origin.File(file.path().toAbsolutePath(), first.firstPosition(), supplies, part.restriction()));
            stamps.put(file.path(), file.stamp());
        }
        return Optional.of(new InPlaceScan(files, stamps, List.copyOf(unproven)));
    }

    private static boolean isPlain(FileColumn column, PlainFile file) {
        return column.position() < 0
                || (file.plain().contains(column.position())
                        && (column.conversion() == null
                                || (column.stored().isExact() && column.type().isExact())));
    }

    private static boolean isProven(FileColumn column, Split split) {
        if (column.position() < 0) {
            return !column.statistics(split).equals(ColumnStatistics.UNKNOWN);
        }
        return column.conversion() == null
                ? column.isSoundAsStored(split)
                : column.column().wanted().nullable() && Conversions.alwaysFits(column.stored(), column.type());
    }
}
