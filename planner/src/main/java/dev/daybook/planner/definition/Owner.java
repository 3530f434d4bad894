package dev.daybook.planner.definition;

import org.jspecify.annotations.Nullable;

/**
 * The definition that a fault belongs to.
 *
 * @param version a dataset's version; null when the fault may concern any of them
 */
public record Owner(Kind kind, String id, @Nullable Integer version) {
    /** Owns a fault that could be hiding any definition, such as a file that does not parse. */
    public static final Owner UNKNOWN = new Owner(Kind.UNKNOWN, "", null);

    public enum Kind {
        DATASET,
        PROJECT,
        RESOLVER,
        DATASOURCE,
        SCENARIO,
        UNKNOWN
    }

    public static Owner dataset(String id, @Nullable Integer version) {
        return new Owner(Kind.DATASET, id, version);
    }

    public static Owner project(String id) {
        return new Owner(Kind.PROJECT, id, null);
    }

    public static Owner resolver(String id) {
        return new Owner(Kind.RESOLVER, id, null);
    }

    public static Owner datasource(String id) {
        return new Owner(Kind.DATASOURCE, id, null);
    }
}
