package dev.daybook.planner.definition;

/** How a run's period picks a dataset's rows. */
public enum TemporalMode {
    /** Each row belongs to one period. */
    PERIOD,
    /** Each row is valid from {@code _period_from} up to {@code _period_to}. */
    BITEMPORAL,
    /** Every row is in every run. */
    SNAPSHOT
}
