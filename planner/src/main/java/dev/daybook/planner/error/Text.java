package dev.daybook.planner.error;

/** A value as the user wrote it in a definition, with the key that it stands under. */
public record Text(String key, String value, Location location) {
    @Override
    public String toString() {
        return value;
    }
}
