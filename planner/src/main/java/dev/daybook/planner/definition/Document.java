package dev.daybook.planner.definition;

import dev.daybook.planner.error.Location;

/**
 * A definition as its file has it.
 *
 * @param kind its top-level key
 * @param location where the text begins
 */
public record Document(String kind, String id, Location location, String text) {}
