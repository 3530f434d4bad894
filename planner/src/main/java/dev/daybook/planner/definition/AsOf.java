package dev.daybook.planner.definition;

/** The day of the run's period on which a bitemporal dataset is read. */
public enum AsOf {
    PERIOD_START,
    /** The period's last day. */
    PERIOD_END
}
