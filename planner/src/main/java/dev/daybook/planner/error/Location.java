package dev.daybook.planner.error;

/** A line of a definition file, whose path is relative to the workspace. */
public record Location(String file, int line) {
    @Override
    public String toString() {
        return file + ":" + line;
    }
}
