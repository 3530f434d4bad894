package dev.daybook.planner.lineage;

import java.util.Locale;

/** What a source column does for a result. */
public enum Role {
    /** Its values flow in. */
    VALUE,
    /** A condition reads it. */
    SELECTS,
    /** A join's {@code on} reads it. */
    MATCHES,
    /** It groups the rows of an aggregate, or partitions or orders those of a window. */
    GROUPS;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
