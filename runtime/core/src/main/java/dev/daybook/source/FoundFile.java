package dev.daybook.source;

import com.google.common.collect.ImmutableMap;
import dev.daybook.adapters.io.RemoteTable;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.period.PeriodScheme;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A file of a dataset.
 *
 * @param name its path from the workspace, with forward slashes; absolute if its rule names a place outside that way
 * @param options the dataset's, overridden by the rule's
 * @param folderValues what its {@code key=value} folders say, outermost first
 * @param periods the periods whose rows it contributes, in order; empty when it is not restricted
 * @param suppliedPeriod the period that tokens in its rule's path single out, for rows that do not state theirs
 * @param serves when it was found for any period, the periods whose rows it contributes; null for all
 * @param table set if this is a table in a database, and no file; the path is then the workspace's
 */
public record FoundFile(
        Path path,
        String name,
        Map<String, String> options,
        Map<String, @Nullable String> folderValues,
        List<Period> periods,
        @Nullable String suppliedPeriod,
        PeriodScheme scheme,
        @Nullable Predicate<Period> serves,
        @Nullable RemoteTable table) {
    public FoundFile {
        options = ImmutableMap.copyOf(options);
        folderValues = Collections.unmodifiableMap(new LinkedHashMap<>(folderValues));
        periods = List.copyOf(periods);
    }

    public FoundFile(
            Path path,
            String name,
            Map<String, String> options,
            Map<String, @Nullable String> folderValues,
            List<Period> periods,
            @Nullable String suppliedPeriod,
            PeriodScheme scheme,
            @Nullable Predicate<Period> serves) {
        this(path, name, options, folderValues, periods, suppliedPeriod, scheme, serves, null);
    }
}
