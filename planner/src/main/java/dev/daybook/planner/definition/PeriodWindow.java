package dev.daybook.planner.definition;

/** Which periods a reference reads, given the run's. */
public enum PeriodWindow {
    CURRENT,
    PREVIOUS,
    YEAR_TO_DATE,
    ALL
}
