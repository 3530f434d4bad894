package dev.daybook.planner.lowering;

import com.google.common.collect.Lists;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.period.Calendars;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Conditions that tie a dataset's period columns to time. */
public final class PeriodConditions {
    public static final String VALID_FROM = "_period_from";
    public static final String VALID_TO = "_period_to";

    private final Expressions expressions;
    private final Calendars calendars;

    public PeriodConditions(Expressions expressions, Calendars calendars) {
        this.calendars = calendars;
        this.expressions = expressions;
    }

    /** The columns that place a row in time. */
    public static List<String> columnsOf(Dataset dataset) {
        return switch (dataset.temporalMode()) {
            case PERIOD -> List.of(dataset.periodColumn());
            case BITEMPORAL -> List.of(VALID_FROM, VALID_TO);
            case SNAPSHOT -> List.of();
        };
    }

    /** Holds where a text, date or timestamp column falls in one of the periods, which are in order. */
    public RexNode within(RexNode column, List<Period> periods) {
        if (Expressions.typeOf(column).equals(ColumnType.STRING)) {
            return isAmong(column, spellings(periods));
        }
        List<RexNode> ranges = new ArrayList<>();
        int first = 0;
        for (int last = 0; last < periods.size(); last++) {
            LocalDate end = periods.get(last).end();
            if (last + 1 == periods.size() || !periods.get(last + 1).start().equals(end)) {
                ranges.add(expressions.and(List.of(
                        compare(
                                SqlKind.GREATER_THAN_OR_EQUAL,
                                column,
                                periods.get(first).start()),
                        compare(SqlKind.LESS_THAN, column, end))));
                first = last + 1;
            }
        }
        return expressions.or(ranges);
    }

    /** Holds for the rows of a bitemporal dataset that are in force on a day. */
    RexNode inForce(RexNode from, RexNode to, LocalDate day) {
        RexNode notEnded = expressions.or(List.of(expressions.isNull(to), compare(SqlKind.GREATER_THAN, to, day)));
        return expressions.and(List.of(compare(SqlKind.LESS_THAN_OR_EQUAL, from, day), notEnded));
    }

    /** The identifier of the period that a column falls in, given that it falls in one of these. */
    RexNode identify(RexNode column, List<Period> periods) {
        if (Expressions.typeOf(column).equals(ColumnType.STRING)
                && spellings(periods).size() > 1) {
            return column;
        }
        RexNode result = identifier(periods.get(periods.size() - 1));
        for (Period period : Lists.reverse(periods.subList(0, periods.size() - 1))) {
            result = expressions.caseWhen(compare(SqlKind.LESS_THAN, column, period.end()), identifier(period), result);
        }
        return result;
    }

    /** A row's own period if that lies inside the run's, else the run's. */
    RexNode ownOrRun(RexNode own, Period run) {
        List<String> inside = calendars.identifiersWithin(run);
        return inside.size() == 1 ? identifier(run) : expressions.caseWhen(isAmong(own, inside), own, identifier(run));
    }

    private List<String> spellings(List<Period> periods) {
        return periods.stream()
                .flatMap(period -> calendars.spellings(period).stream())
                .toList();
    }

    private RexNode isAmong(RexNode column, List<String> identifiers) {
        return expressions.in(
                column,
                identifiers.stream()
                        .<RexNode>map(identifier -> expressions.literal(identifier, ColumnType.STRING))
                        .toList());
    }

    private RexNode identifier(Period period) {
        return expressions.literal(period.identifier(), ColumnType.STRING);
    }

    private RexNode compare(SqlKind comparison, RexNode column, LocalDate day) {
        ColumnType type = Expressions.typeOf(column);
        if (!Values.isInCalendar(day)) {
            // Only the end of the very last period is no date, and every date is before it.
            return expressions.not(expressions.isNull(column));
        }
        Object bound = type.equals(ColumnType.DATE) ? day : day.atStartOfDay();
        return expressions.compare(comparison, column, expressions.literal(bound, type));
    }
}
