package dev.daybook.planner.error;

/** A line of a definition file, whose path is relative to the workspace. */
public record Location(String file, int line) {
    /** Of a text that is in no file, such as a query. Faults leave it out. */
    public static final Location NOWHERE = new Location("", 0);

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
