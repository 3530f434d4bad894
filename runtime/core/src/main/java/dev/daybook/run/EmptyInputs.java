package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.engine.expression.Projection;
import dev.daybook.engine.key.KeyTable;
import dev.daybook.engine.scan.ScanPlan;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Expectation;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Stops a run whose period has no input, before it can blank good outputs. */
public final class EmptyInputs {
    private static final int MAX_LISTED = 24;

    private EmptyInputs() {}

    /** Returns the warnings. */
    public static List<String> check(List<Expectation> expectations, boolean allowEmpty, Expressions expressions) {
        Faults faults = new Faults();
        List<String> warnings = new ArrayList<>();
        for (Expectation expected : expectations) {
            if (isEmpty(expected, expressions)) {
                String problem = expected.problem();
                if (expected.mandatory() && !allowEmpty) {
                    faults.add(expected.site()
                            .fault(ErrorCode.EMPTY_INPUT, problem)
                            .withHint(held(expected, expressions) + "To run it anyway, pass --allow-empty."));
                } else {
                    warnings.add(expected.site().subject() + " " + problem);
                }
            }
        }
        faults.throwIfAny();
        return warnings;
    }

    private static boolean isEmpty(Expectation expected, Expressions expressions) {
        try {
            return !scan(expected, List.of(), expected.condition(), expressions).hasRows();
        } catch (DaybookException e) {
            if (expected.site().operation() == 0) {
                throw e;
            }
            // The operation's own scan meets the fault, when the outputs before it are safe.
            return false;
        }
    }

    private static String held(Expectation expected, Expressions expressions) {
        Dataset dataset = expected.dataset();
        if (dataset.temporalMode() != TemporalMode.PERIOD) {
            return "";
        }
        int column = Column.indexOf(expected.table().columns(), dataset.periodColumn());
        ColumnType type = expected.table().columns().get(column).type();
        RexNode stored = expressions.ref(0, type);
        boolean dated = !type.equals(ColumnType.STRING);
        RexNode key = dated ? expressions.cast(stored, ColumnType.DATE, expected.site()) : stored;
        Projection projection = new Projection(List.of(key));
        KeyTable distinct = new KeyTable(List.of(Expressions.typeOf(key)));
        scan(expected, List.of(column), expressions.bool(true), expressions)
                .forEachBatch(batch -> distinct.add(projection.apply(batch)));
        Vector values = distinct.keys().column(0);
        List<String> periods = IntStream.range(0, values.size())
                .mapToObj(row -> requireNonNull(Boxing.get(values, Expressions.typeOf(key), row)))
                .map(value -> value instanceof LocalDate day
                        ? expected.scheme()
                                .containing(day)
                                .map(Period::identifier)
                                .orElse("days outside the calendar")
                        : value.toString())
                .distinct()
                .sorted()
                .toList();
        int unlisted = Math.max(0, periods.size() - MAX_LISTED);
        return periods.isEmpty()
                ? "It holds no rows at all.\n"
                : "It holds " + (unlisted == 0 ? "" : unlisted + " earlier periods and ")
                        + String.join(", ", periods.subList(unlisted, periods.size())) + ".\n";
    }

    private static ScanPlan scan(Expectation expected, List<Integer> columns, RexNode filter, Expressions expressions) {
        return new ScanPlan(new DatasetScan.Request(expected.table(), expected.site(), columns, filter), expressions);
    }
}
