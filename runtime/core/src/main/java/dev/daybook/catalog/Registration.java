package dev.daybook.catalog;

/** A slice that a project wants to add to a dataset. */
public record Registration(String name, String project, Slice slice) {}
