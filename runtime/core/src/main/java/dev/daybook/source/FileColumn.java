package dev.daybook.source;

import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.Split;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.period.PeriodScheme;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * How one file supplies a column of its dataset: from one of its own columns, or as one value for all of its rows.
 *
 * @param position among the file's columns, or -1
 * @param conversion of column 0 from the stored type to the table's; null if they are the same
 * @param periods set if the values must be identifiers of periods
 */
record FileColumn(
        String file,
        DatasetSchema.Settled column,
        int position,
        ColumnType stored,
        @Nullable Object constant,
        @Nullable RexNode conversion,
        @Nullable PeriodScheme periods) {

    static FileColumn of(
            OpenedFile file, DatasetSchema.Settled column, Dataset dataset, Expressions expressions, Site site) {
        ColumnType type = column.type();
        boolean identifies = dataset.temporalMode() == TemporalMode.PERIOD
                && column.wanted().name().equalsIgnoreCase(dataset.periodColumn())
                && type.equals(ColumnType.STRING);
        PeriodScheme periods = identifies ? file.found().scheme() : null;
        int position = file.position(column.wanted());
        if (position < 0) {
            return new FileColumn(file.name(), column, -1, type, pathValue(file, column), null, periods);
        }
        ColumnType stored = file.type(position);
        if (!Conversions.canConvert(stored, type)) {
            return new FileColumn(file.name(), column, -1, type, null, null, periods);
        }
        RexNode conversion = stored.equals(type) ? null : expressions.convert(expressions.ref(0, stored), type, site);
        return new FileColumn(file.name(), column, position, stored, null, conversion, periods);
    }

    private static @Nullable Object pathValue(OpenedFile file, DatasetSchema.Settled column) {
        String text = file.pathValue(column.wanted());
        try {
            return text == null ? null : Conversions.lossless(text, ColumnType.STRING, column.type());
        } catch (ValueException e) {
            throw Fault.of(
                            ErrorCode.BAD_DATA,
                            "the folders of " + file.name() + ", column \""
                                    + column.wanted().name() + "\": " + e.getMessage())
                    .toException();
        }
    }

    ColumnType type() {
        return column.type();
    }

    /** Whether the file's values are the table's as they stand, with nothing to convert or check. */
    boolean isVerbatim() {
        return position >= 0
                && conversion == null
                && periods == null
                && column.wanted().nullable();
    }

    /** Whether a split's values need no conversion, and its statistics prove that they pass every check. */
    boolean isSoundAsStored(Split split) {
        if (position < 0 || conversion != null) {
            return false;
        }
        ColumnStatistics known = statistics(split);
        return isVerbatim() || (!known.mayHaveNulls() && (periods == null || Objects.equals(known.min(), known.max())));
    }

    /** Unknown wherever they hint at a bad value, so that the rows are read and the fault is reported. */
    ColumnStatistics statistics(Split split) {
        ColumnStatistics own = position < 0 ? ColumnStatistics.constant(constant) : split.statistics(position);
        if (conversion != null) {
            own = own.mapped(bound -> Conversions.keepsOrder(stored, type()) ? convertedOrNull(bound) : null);
        }
        boolean suspect = (own.mayHaveNulls() && !column.wanted().nullable())
                || (periods != null && !(isPeriod(own.min()) && isPeriod(own.max())));
        return suspect ? ColumnStatistics.UNKNOWN : own;
    }

    boolean isPeriod(@Nullable Object value) {
        return value instanceof String identifier
                && periods != null
                && periods.named(identifier).isPresent();
    }

    private @Nullable Object convertedOrNull(Object value) {
        try {
            return Conversions.lossless(value, stored, type());
        } catch (ValueException e) {
            return null;
        }
    }
}
