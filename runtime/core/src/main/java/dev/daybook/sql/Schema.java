package dev.daybook.sql;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.SourceTable;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/** One schema's tables, as one user sees them at one moment. */
interface Schema {
    /** In order. */
    List<String> names();

    /** Those with a wanted name, in order. */
    List<TableInfo> describe(Predicate<String> wanted);

    /** The rows of the table with this name, in any case; empty if there is none. */
    Optional<RelNode> open(String name, Algebra algebra);

    /** The stored spelling of a name. */
    static Optional<String> match(String written, Collection<String> names) {
        List<String> matches = names.stream().filter(written::equalsIgnoreCase).toList();
        if (matches.size() > 1) {
            throw Fault.of(
                            ErrorCode.INVALID_DEFINITION,
                            "the names " + String.join(" and ", matches) + " differ only in case")
                    .withHint("SQL cannot tell them apart. Rename one.")
                    .toException();
        }
        return matches.stream().findFirst();
    }

    /** All columns of a stored table but those that only plans use. */
    static RelNode scan(SourceTable table, Algebra algebra) {
        Site site = new Site(0, "table \"" + table.name() + "\"", new Text("table", table.name(), Location.NOWHERE));
        List<Integer> shown = IntStream.range(0, table.columns().size())
                .filter(column -> !Set.of(SourceTable.POSITION, SourceTable.SLICE)
                        .contains(table.columns().get(column)))
                .boxed()
                .toList();
        return algebra.scan(new DatasetScan.Request(
                table, site, shown, algebra.expressions().bool(true)));
    }
}
