package dev.daybook.planner.export;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.FormatMethod;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call of a function that is NULL if any operand is, while its SQL is written. */
final class Call {
    private final Select select;
    private final List<Term> operands;
    private final ColumnType type;
    private final @Nullable Site site;
    private final List<String> failures = new ArrayList<>();

    /** With no site, the call cannot fail. */
    Call(Select select, List<Term> operands, ColumnType type, @Nullable Site site) {
        this.select = select;
        this.operands = operands;
        this.type = type;
        this.site = site;
    }

    Select select() {
        return select;
    }

    SqlTarget target() {
        return select.target();
    }

    List<Term> operands() {
        return operands;
    }

    Term operand(int index) {
        return operands.get(index);
    }

    Term last() {
        return operands.get(operands.size() - 1);
    }

    ColumnType type() {
        return type;
    }

    @FormatMethod
    String let(String format, Object... arguments) {
        return select.let(format, arguments);
    }

    /** For SQL that would give a value although an operand is NULL. */
    String unlessNull(String value) {
        String present = present();
        return present.isEmpty() ? value : let("CASE WHEN %s THEN %s END", present, value);
    }

    private String present() {
        return operands.stream()
                .filter(operand -> operand.constant() == null)
                .map(operand -> operand + " IS NOT NULL")
                .collect(joining(" AND "));
    }

    /** Fails the rows that meet a condition, and no earlier one. The message is made of strings and terms. */
    void failIf(String condition, ErrorCode code, Object... message) {
        if (site != null) {
            failures.add(select.failure(condition, select.script().begin(site, code), Messages.of(target(), message)));
        }
    }

    /** Stops at a value for which the target's result might not be ours. */
    void refuseIf(String condition, String what, Term value) {
        failures.add(Messages.inexact(select, site, condition, "meets " + what + " ", value));
    }

    DaybookException refusal(String what) {
        return select.script().refusal(site, what);
    }

    /** A NULL operand beats the failure of another, and that beats the call's own. */
    Term finish(String value) {
        String inherited = select.earliest(operands);
        List<String> all = new ArrayList<>();
        if (inherited != null) {
            String absent = operands.stream()
                    .filter(operand -> operand.constant() == null && !inherited.equals(operand.failure()))
                    .map(operand -> operand.soundAnd(operand + " IS NULL"))
                    .collect(joining(" OR "));
            all.add(absent.isEmpty() ? inherited : let("CASE WHEN NOT (%s) THEN %s END", absent, inherited));
        }
        if (!failures.isEmpty()) {
            all.add(unlessNull(select.first(failures)));
        }
        return new Term(value, type, all.isEmpty() ? null : select.first(all), null);
    }
}
