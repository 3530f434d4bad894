package dev.daybook.sql;

import java.util.Set;

/**
 * What a user may see.
 *
 * @param admin whether that is everything: older versions, sources, the {@code daybook} schema and pipelines
 * @param datasets otherwise, the registered datasets whose latest versions are granted
 */
public record Access(boolean admin, Set<String> datasets) {
    public static final Access ADMIN = new Access(true, Set.of());

    public Access {
        datasets = Set.copyOf(datasets);
    }
}
