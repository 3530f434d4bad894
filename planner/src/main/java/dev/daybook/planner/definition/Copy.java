package dev.daybook.planner.definition;

/** Adds a copy of each selected row, changed as an {@link Update} would change it. The originals stay. */
public record Copy(Update change) implements Operation {
    @Override
    public Header header() {
        return change.header();
    }
}
