package dev.daybook.planner.resolver;

import com.google.common.collect.ImmutableMap;
import dev.daybook.planner.definition.Datasource;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.period.PeriodScheme;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A place to look for a dataset's files.
 *
 * @param site the rule's path, or the dataset's id under the built-in resolver
 * @param datasource set if the path is the name of a table
 * @param path a file, folder or glob; null for the built-in resolver's places. Its tokens are filled in, except that
 *     a location for any period keeps the period tokens, which then match like wildcards
 * @param options the rule's own
 * @param period the only period whose rows these files contribute; null when they are not restricted
 * @param suppliesPeriod whether the path's tokens tell that period apart from all the dataset's others
 * @param anyPeriod whether this is one of several places that some run might read, and so may well hold no files
 * @param serves the periods that a location for any period is read for; null for all
 */
public record SourceLocation(
        Site site,
        @Nullable Datasource datasource,
        @Nullable String path,
        Map<String, String> options,
        @Nullable Period period,
        boolean suppliesPeriod,
        boolean anyPeriod,
        PeriodScheme scheme,
        @Nullable Predicate<Period> serves) {
    public SourceLocation {
        options = ImmutableMap.copyOf(options);
    }
}
