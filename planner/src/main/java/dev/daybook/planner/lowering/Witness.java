package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Header;
import dev.daybook.planner.dialect.Scope;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Sees what operations do as they are lowered, and may add columns that record it. An ordinary run's adds none. */
interface Witness {
    Witness NONE = new Witness() {};

    /** The rows of a dataset, whose node has their position after the columns. So must the result's. */
    default Rows loaded(DatasetRead read, Rows rows, Session session) {
        return rows;
    }

    /** More columns for the groups that are being made of some rows. */
    default List<Supplied> grouped(Header header, Rows rows, GroupingLowering grouping, Session session) {
        return List.of();
    }

    /** More values for rows that are added from a source with these columns. */
    default List<Supplied> added(Header header, List<Supplied> source, Session session) {
        return List.of();
    }

    /**
     * More values for rows that are updated or copied.
     *
     * @param entries the working columns, and then those of the joins
     */
    default List<Supplied> changed(
            Header header, List<Scope.Entry> entries, List<Joined> joins, List<Supplied> values, Session session) {
        return List.of();
    }

    /** As {@link #changed}, for the parts of an allocation. */
    default List<Supplied> allocated(
            Header header,
            List<Scope.Entry> entries,
            Joined driver,
            RexNode weight,
            List<Supplied> values,
            Session session) {
        return List.of();
    }
}
