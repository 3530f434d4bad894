package dev.daybook.source;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.expression.Projection;
import dev.daybook.engine.key.KeyTable;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.period.PeriodScheme;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Converts and checks the values that one reader gets for a column. */
final class ColumnCheck {
    private final FileColumn column;
    private final @Nullable Projection conversion;
    private final KeyTable periodsSeen = new KeyTable(List.of(ColumnType.STRING));

    ColumnCheck(FileColumn column) {
        this.column = column;
        RexNode converted = column.conversion();
        this.conversion = converted == null ? null : new Projection(List.of(converted));
    }

    /** {@code rowInFile} gives the number, from 1, of the row at a position of the vector. */
    Vector apply(Vector stored, IntToLongFunction rowInFile) {
        Vector values = convert(stored, rowInFile);
        if (!column.column().wanted().nullable() && values.mayHaveNulls()) {
            for (int row = 0; row < values.size(); row++) {
                if (values.isNull(row)) {
                    throw fault(rowInFile.applyAsLong(row), "NULL is not allowed here")
                            .toException();
                }
            }
        }
        PeriodScheme periods = column.periods();
        if (periods != null) {
            checkPeriods(values, periods, rowInFile);
        }
        return values;
    }

    private Vector convert(Vector stored, IntToLongFunction rowInFile) {
        try {
            return conversion == null
                    ? stored
                    : conversion
                            .apply(new Batch(stored.size(), List.of(stored)))
                            .column(0);
        } catch (DaybookException rowless) {
            for (int row = 0; row < stored.size(); row++) {
                Object value = Boxing.get(stored, column.stored(), row);
                try {
                    if (value != null) {
                        Conversions.lossless(value, column.stored(), column.type());
                    }
                } catch (ValueException e) {
                    throw fault(rowInFile.applyAsLong(row), e.getMessage()).toException();
                }
            }
            throw rowless;
        }
    }

    private void checkPeriods(Vector values, PeriodScheme periods, IntToLongFunction rowInFile) {
        int checked = periodsSeen.size();
        int[] codes = periodsSeen.add(new Batch(values.size(), List.of(values)));
        for (int row = 0; periodsSeen.size() > checked; row++) {
            // Values are numbered in order of arrival, so this is the first row of each new one.
            if (codes[row] != checked) {
                continue;
            }
            checked++;
            Object value = Boxing.get(values, ColumnType.STRING, row);
            if (value != null && !column.isPeriod(value)) {

                throw fault(rowInFile.applyAsLong(row), Values.quote(value) + " is not a " + periods.level())
                        .withHint(periods.hint(value.toString()))
                        .toException();
            }
        }
    }

    private Fault fault(long row, String problem) {
        return Fault.of(
                ErrorCode.BAD_DATA,
                column.file() + ", row " + row + ", column \""
                        + column.column().wanted().name() + "\": " + problem);
    }
}
