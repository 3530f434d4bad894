package dev.daybook.adapters.parquet;

import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.parquet.FileColumn.Meaning;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.planner.type.ColumnType;
import java.util.Arrays;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** What a chunk's statistics prove. Rows are skipped on their word, so any doubt leaves a fact unknown. */
final class TrustedStatistics {
    /** Before it took Arrow's name, this writer ordered decimals stored as bytes wrongly. */
    private static final String EARLY_CPP_WRITER = "parquet-cpp version";

    private TrustedStatistics() {}

    static ColumnStatistics of(FileMetaData file, RowGroup group, FileColumn column) {
        if (column.isNested()) {
            return ColumnStatistics.UNKNOWN;
        } else if (column.meaning() == Meaning.ALWAYS_NULL) {
            return ColumnStatistics.constant(null);
        }
        return of(file, group, column, column.chunkIn(group).getMeta_data().getStatistics(), group.getNum_rows());
    }

    /** Of a chunk, or of one of its pages, with so many rows. */
    static ColumnStatistics of(
            FileMetaData file, RowGroup group, FileColumn column, @Nullable Statistics stated, long rows) {
        ColumnStatistics unknown = new ColumnStatistics(null, null, column.isOptional(), true);
        // Files from before column orders compared bytes as signed, whatever they stood for.
        if (stated == null || file.getColumn_ordersSize() != group.getColumnsSize()) {
            return unknown;
        }
        if (stated.isSetNull_count() && stated.getNull_count() == rows) {
            boolean contradicted = stated.isSetMin_value() || stated.isSetMax_value() || !column.isOptional();
            return contradicted ? unknown : ColumnStatistics.constant(null);
        }
        boolean mayHaveNulls = mayHaveNulls(column, stated);
        if (!isOrdered(file, column)) {
            return new ColumnStatistics(null, null, mayHaveNulls, true);
        }
        Object min =
                bound(column, stated.getMin_value(), stated.isSetIs_min_value_exact() && !stated.is_min_value_exact);
        Object max =
                bound(column, stated.getMax_value(), stated.isSetIs_max_value_exact() && !stated.is_max_value_exact);
        if (column.type().kind() == ColumnType.Kind.DOUBLE) {
            return ofDoubles(min, max, stated, mayHaveNulls);
        } else if (min != null && max != null && isInverted(min, max, stated)) {
            return unknown;
        }
        return new ColumnStatistics(min, max, mayHaveNulls, true);
    }

    static boolean mayHaveNulls(FileColumn column, @Nullable Statistics stated) {
        return column.isOptional() && (stated == null || !stated.isSetNull_count() || stated.getNull_count() != 0);
    }

    private static boolean isOrdered(FileMetaData file, FileColumn column) {
        ColumnOrder order = file.getColumn_orders().get(column.leaf());
        return switch (column.meaning()) {
            case UNORDERED, INT96 -> false;
            case DECIMAL ->
                order.isSetTYPE_ORDER()
                        && (column.storage() == Type.INT32
                                || column.storage() == Type.INT64
                                || !String.valueOf(file.getCreated_by()).startsWith(EARLY_CPP_WRITER));
            default ->
                order.isSetTYPE_ORDER()
                        || (order.isSetIEEE_754_TOTAL_ORDER() && column.type().kind() == ColumnType.Kind.DOUBLE);
        };
    }

    /** A bound is one plain value, without its length. Only text and binary still bound anything when shortened. */
    private static @Nullable Object bound(FileColumn column, byte @Nullable [] stored, boolean shortened) {
        if (stored == null || (shortened && column.meaning() == Meaning.DECIMAL)) {
            return null;
        }
        ByteSink plain = new ByteSink();
        if (column.storage() == Type.BYTE_ARRAY) {
            plain.addInt(stored.length);
        } else if (stored.length != Math.max(1, column.width())) {
            return null;
        }
        plain.addBytes(stored, 0, stored.length);
        try {
            return Boxing.get(new PlainValues(column, plain.data(), 0, plain.size(), 1).range(0, 1), column.type(), 0);
        } catch (UnreadableException notAValue) {
            return null;
        }
    }

    /** Writers leave NaN out of the bounds though it is above every number, and may give a zero either sign. */
    private static ColumnStatistics ofDoubles(
            @Nullable Object min, @Nullable Object max, Statistics stated, boolean mayHaveNulls) {
        if (!(min instanceof Double low && max instanceof Double high && low <= high)) {
            return new ColumnStatistics(null, null, mayHaveNulls, true);
        }
        boolean withoutNaN = stated.isSetNan_count() && stated.getNan_count() == 0;
        return new ColumnStatistics(low == 0 ? -0.0 : low, withoutNaN ? high + 0.0 : null, mayHaveNulls, true);
    }

    @SuppressWarnings("unchecked") // both are boxed values of one column
    private static boolean isInverted(Object min, Object max, Statistics stated) {
        return (min instanceof String || min instanceof ByteString)
                ? Arrays.compareUnsigned(stated.getMin_value(), stated.getMax_value()) > 0
                : ((Comparable<Object>) min).compareTo(max) > 0;
    }
}
