package dev.daybook.planner.definition;

/** One step of a project. */
public sealed interface Operation permits Update, Delete, Summarize, Append, Output, Unreadable {
    Header header();
}
