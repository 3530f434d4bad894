package dev.daybook.planner.dialect;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CaseFormat;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.DateUnit;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.LibraryFunction;
import dev.daybook.planner.function.Literals;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.Month;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** The many spellings of the functions on dates and times. */
final class DateCalls {
    static final List<String> NAMES = List.of(
            "CURRENT_DATE",
            "CURRENT_TIME",
            "CURRENT_TIMESTAMP",
            "NOW",
            "DATE",
            "EXTRACT",
            "DATE_PART",
            "DATE_TRUNC",
            "DATEADD",
            "DATEDIFF",
            "TIMESTAMPADD",
            "TIMESTAMPDIFF",
            "ADD_MONTHS",
            "WEEK",
            "HOUR",
            "MINUTE",
            "SECOND",
            "MONTHNAME",
            "DAYNAME",
            "DAYOFMONTH",
            "DAYOFWEEK",
            "DAYOFYEAR");

    private final Expressions expressions;
    private final Site site;
    private final LocalDateTime now;

    DateCalls(Expressions expressions, Site site, LocalDateTime now) {
        this.expressions = expressions;
        this.site = site;
        this.now = now;
    }

    Optional<RexNode> call(String name, List<RexNode> operands) {
        return Optional.ofNullable(
                switch (name) {
                    case "CURRENT_DATE", "CURDATE" -> clock(name, operands, now.toLocalDate(), ColumnType.DATE);
                    case "CURRENT_TIME", "LOCALTIME", "CURTIME" ->
                        clock(name, operands, now.toLocalTime(), ColumnType.TIME);
                    case "CURRENT_TIMESTAMP", "LOCALTIMESTAMP", "NOW" ->
                        clock(name, operands, now, ColumnType.TIMESTAMP);
                    case "DATE" ->
                        expressions.writtenCast(counted(name, operands, 1).get(0), ColumnType.DATE, site);
                    case "EXTRACT", "DATE_PART", "DATEPART" ->
                        extract(counted(name, operands, 2).get(0), operands.get(1));
                    case "WEEK", "HOUR", "MINUTE", "SECOND" ->
                        extract(text(name), counted(name, operands, 1).get(0));
                    case "MONTHNAME" ->
                        named(extract(text("MONTH"), counted(name, operands, 1).get(0)), List.of(Month.values()));
                    case "DAYNAME" ->
                        named(extract(text("ISODOW"), counted(name, operands, 1).get(0)), List.of(DayOfWeek.values()));
                    case "DAYOFMONTH" ->
                        extract(text("DAY"), counted(name, operands, 1).get(0));
                    case "DAYOFWEEK" ->
                        extract(text("DOW"), counted(name, operands, 1).get(0));
                    case "DAYOFYEAR" ->
                        extract(text("DOY"), counted(name, operands, 1).get(0));
                    case "DATE_TRUNC" ->
                        unitOf(counted(name, operands, 2).get(1)).isPresent()
                                ? truncate(operands.get(1), operands.get(0))
                                : truncate(operands.get(0), operands.get(1));
                    case "FLOOR" -> operands.size() == 2 ? truncate(operands.get(1), operands.get(0)) : null;
                    case "CEIL" -> operands.size() == 2 ? roundUp(operands.get(1), operands.get(0)) : null;
                    case "TIMESTAMPADD", "DATEADD" ->
                        expressions.apply(Builtin.DATE_ADD, site, counted(name, operands, 3));
                    case "ADD_MONTHS" ->
                        add(text("MONTH"), counted(name, operands, 2).get(1), operands.get(0));
                    case "TIMESTAMPDIFF" -> expressions.apply(Builtin.DATE_DIFF, site, counted(name, operands, 3));
                    case "DATEDIFF" ->
                        boundariesBetween(counted(name, operands, 3).get(0), operands.get(1), operands.get(2));
                    default -> null;
                });
    }

    private RexNode clock(String name, List<RexNode> operands, Object value, ColumnType type) {
        TypingException.checkCount(name, operands, 0, 0);
        return expressions.literal(value, type);
    }

    private RexNode extract(RexNode unit, RexNode moment) {
        Builtin own = switch (unitOf(unit).orElse(DateUnit.EPOCH)) {
            case YEAR -> Builtin.YEAR;
            case QUARTER -> Builtin.QUARTER;
            case MONTH -> Builtin.MONTH;
            case DAY -> Builtin.DAY;
            default -> Builtin.EXTRACT;
        };
        return expressions.apply(own, site, own == Builtin.EXTRACT ? List.of(unit, moment) : List.of(moment));
    }

    /** The English name of a month or a day, given its number from 1. */
    private RexNode named(RexNode number, List<? extends Enum<?>> all) {
        String names = all.stream()
                .map(each -> CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, each.name()))
                .collect(joining(" "));
        return LibraryFunction.named("SPLIT_PART")
                .orElseThrow()
                .call(expressions, site, List.of(text(names), text(" "), number));
    }

    private RexNode truncate(RexNode unit, RexNode moment) {
        return expressions.apply(Builtin.DATE_TRUNC, site, List.of(unit, moment));
    }

    private RexNode roundUp(RexNode unit, RexNode moment) {
        RexNode start = truncate(unit, moment);
        RexNode next = add(unit, expressions.literal(1L, ColumnType.INTEGER), start);
        return new OperatorCalls(expressions, site)
                .choice(List.of(expressions.compare(SqlKind.EQUALS, start, moment), start, next));
    }

    private RexNode add(RexNode unit, RexNode count, RexNode moment) {
        return expressions.apply(Builtin.DATE_ADD, site, List.of(unit, count, moment));
    }

    private RexNode boundariesBetween(RexNode unit, RexNode start, RexNode end) {
        return expressions.apply(Builtin.DATE_DIFF, site, List.of(unit, truncate(unit, start), truncate(unit, end)));
    }

    private static Optional<DateUnit> unitOf(RexNode node) {
        return Literals.constant(node) instanceof String name ? DateUnit.named(name) : Optional.empty();
    }

    private static List<RexNode> counted(String name, List<RexNode> operands, int count) {
        TypingException.checkCount(name, operands, count, count);
        return operands;
    }

    private RexNode text(String value) {
        return expressions.literal(value, ColumnType.STRING);
    }
}
