package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;

/** One entry of an append's {@code columns}. */
public sealed interface AppendColumn {
    /** The column's name in the working dataset. */
    Text name();

    /** A source column, under its own name. */
    record Kept(@Override Text name) implements AppendColumn {}

    /** An expression over the source's columns. */
    record Computed(Assignment assignment) implements AppendColumn {
        @Override
        public Text name() {
            return assignment.column();
        }
    }
}
