package dev.daybook.planner.plan;

import java.util.Map;

/** A node of our own that tells {@link PlanNode} what to show of it. */
public interface Described {
    /** Adds strings, numbers or lists of strings, in the order in which they are shown. */
    void describe(Map<String, Object> details);
}
