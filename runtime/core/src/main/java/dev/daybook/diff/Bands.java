package dev.daybook.diff;

import com.google.common.primitives.Longs;
import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.Split;
import dev.daybook.engine.scan.StoredTable;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Divides a comparison by ranges of a column in whose order the rows are roughly stored, such as a journal number. Each
 * range then reads only its own row groups, and few are in memory at a time.
 */
final class Bands {
    private static final long FEWEST_ROWS = 1 << 17;
    private static final long MOST_ROWS = 1 << 21;
    private static final int WANTED_BANDS = 8;

    /** How many bands may read the average row, before dividing costs more than it saves. */
    private static final int MOST_READINGS = 3;

    private Bands() {}

    /** Conditions of which each row meets exactly one. Rows that agree in the candidate columns meet the same one. */
    static List<RexNode> of(StoredTable before, StoredTable after, List<Integer> candidates, Expressions expressions) {
        List<Split> all = Stream.concat(splits(before), splits(after)).toList();
        for (int column : candidates) {
            ColumnType type = before.columns().get(column).type();
            List<Object> cuts = type.equals(ColumnType.DOUBLE)
                    ? List.of()
                    : cuts(splits(before).toList(), column);
            long read = all.stream()
                    .mapToLong(split -> rows(split) * readings(split.statistics(column), cuts))
                    .sum();
            if (!cuts.isEmpty()
                    && read
                            <= Math.min(MOST_READINGS, cuts.size())
                                    * all.stream().mapToLong(Bands::rows).sum()) {
                return conditions(expressions.ref(column, type), cuts, expressions);
            }
        }
        return List.of(expressions.bool(true));
    }

    /** Rising values, at each of which a row group starts. */
    private static List<Object> cuts(List<Split> splits, int column) {
        long each = Longs.constrainToRange(
                splits.stream().mapToLong(Bands::rows).sum() / WANTED_BANDS, FEWEST_ROWS, MOST_ROWS);
        SortedMap<Object, Long> starts = new TreeMap<>(Values::compare);
        splits.forEach(split -> Optional.ofNullable(split.statistics(column).min())
                .ifPresent(min -> starts.merge(min, rows(split), Long::sum)));
        List<Object> cuts = new ArrayList<>();
        long held = 0;
        for (Map.Entry<Object, Long> start : starts.entrySet()) {
            if (held >= each) {
                cuts.add(start.getKey());
                held = 0;
            }
            held += start.getValue();
        }
        return cuts;
    }

    private static long readings(ColumnStatistics values, List<Object> cuts) {
        return 1
                + cuts.stream()
                        .filter(cut -> values.mayHaveValues()
                                && (values.min() == null || Values.compare(values.min(), cut) < 0)
                                && (values.max() == null || Values.compare(cut, values.max()) < 0))
                        .count();
    }

    private static List<RexNode> conditions(RexNode column, List<Object> cuts, Expressions expressions) {
        List<RexNode> bands = new ArrayList<>();
        RexNode from = expressions.bool(true);
        for (Object cut : cuts) {
            RexNode bound = expressions.literal(cut, Expressions.typeOf(column));
            bands.add(expressions.and(List.of(from, expressions.compare(SqlKind.LESS_THAN, column, bound))));
            from = expressions.compare(SqlKind.GREATER_THAN_OR_EQUAL, column, bound);
        }
        bands.add(from);
        bands.add(expressions.isNull(column));
        return bands;
    }

    private static Stream<Split> splits(StoredTable table) {
        return table.parts().stream().flatMap(part -> part.splits().stream());
    }

    private static long rows(Split split) {
        return split.rowCount().orElse(0);
    }
}
