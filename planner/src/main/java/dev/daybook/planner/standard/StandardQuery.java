package dev.daybook.planner.standard;

import dev.daybook.planner.definition.Output;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.Column;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * One query of a plan's standard form. The queries run in order, and each to its end before the next starts.
 *
 * @param name unique in the form
 * @param rows scans, projections, filters, joins, aggregates, sorts, unions and empty values. The expressions are
 *     Daybook's, and window functions are Calcite's
 */
public record StandardQuery(String name, RelNode rows, Purpose purpose) {
    /** The first part of a scan's name, if the second is a dataset's table. */
    public static final String DATASETS = "datasets";

    /** The first part of a scan's name, if the second is the name of an earlier query. */
    public static final String QUERIES = "queries";

    public List<Column> columns() {
        return Algebra.columns(rows);
    }

    /** What becomes of a query's rows. */
    public sealed interface Purpose {}

    /** They are stored, in any order, for later queries to scan. */
    public record Keep() implements Purpose {}

    /** They are an output's, in its order. */
    public record Write(Output output) implements Purpose {}

    /**
     * They decide whether the run goes on.
     *
     * @param fatal whether a fault stops the run, or is a warning
     * @param verdict takes all of the rows as boxed values. With no rows it finds no fault
     */
    public record Check(boolean fatal, Function<List<List<@Nullable Object>>, Optional<Fault>> verdict)
            implements Purpose {}
}
