package dev.daybook.planner.export;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.definition.Assert;
import dev.daybook.planner.error.Fault;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A plan in SQL. The statements are run in order, in one session, until one fails.
 *
 * @param steps in the order of the plan's trees
 */
public record Script(SqlTarget target, List<Step> steps) {
    /** One statement's worth of work. */
    public sealed interface Step {
        /** The position in the plan of the tree that it is for. */
        int tree();

        String query();
    }

    /**
     * Names a query.
     *
     * @param kept whether to store its rows, since the target would expand the views below it too many times
     */
    public record View(int tree, String name, String query, boolean kept) implements Step {}

    /**
     * Finds no row if all is well. Otherwise its row has {@code failure}, a key of {@code faults}, and {@code detail},
     * which completes that fault's message.
     */
    public record Check(int tree, String query, Map<Integer, Fault> faults) implements Step {
        public Fault fault(int failure, String detail) {
            Fault begun = requireNonNull(faults.get(failure));
            return new Fault(
                    begun.code(),
                    begun.location(),
                    begun.operation(),
                    begun.message() + detail,
                    begun.excerpt(),
                    begun.hint());
        }
    }

    /** An output's rows, in order. */
    public record Rows(int tree, int operation, String destination, String query) implements Step {}

    /** The rows or groups for which an assertion does not hold, in order, and the check that there are none. */
    public record Offenders(int tree, Assert assertion, String query, Check verdict) implements Step {}

    /** The statement that does a step, in a script that stands alone. */
    public String statement(Step step) {
        if (step instanceof View view) {
            return target.define(view);
        } else if (step instanceof Offenders offenders) {
            return report(offenders.verdict(), offenders.assertion().severity() == Assert.Severity.ERROR);
        }
        return step instanceof Check check ? report(check, true) : step.query();
    }

    private String report(Check check, boolean raises) {
        StringBuilder message = new StringBuilder("CASE failure");
        check.faults().forEach((failure, fault) -> {
            Function<Fault, String> text = raises ? Fault::toString : each -> "warning: " + each.description();
            String head = text.apply(
                    new Fault(fault.code(), fault.location(), fault.operation(), fault.message(), List.of(), ""));
            String tail = text.apply(fault).substring(head.length());
            message.append(
                    "\n  WHEN %s THEN %s || detail || %s".formatted(failure, target.text(head), target.text(tail)));
        });
        message.append(" END");
        return "SELECT %s AS message\nFROM (%s) AS found"
                .formatted(raises ? target.raise(message.toString()) : message, check.query());
    }

    /** The whole script. Each output is a query, under a comment that names its destination. */
    public String toText() {
        StringBuilder text = new StringBuilder();
        target.settings().forEach(setting -> text.append(setting).append(";\n"));
        for (Step step : steps) {
            text.append('\n');
            if (step instanceof Rows rows) {
                // A line break would end the comment, and Spark continues one after a backslash.
                String name = rows.destination().replaceAll("[\\p{Cc}\\v\\\\]", "?");
                text.append("-- operation %s: %s\n".formatted(rows.operation(), name));
            }
            text.append(statement(step)).append(";\n");
        }
        return text.toString();
    }
}
