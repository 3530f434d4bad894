package dev.daybook.planner.definition;

/** One step of a project. */
public sealed interface Operation
        permits Update, Copy, Allocate, Assert, Delete, Summarize, Append, Output, Unreadable {
    Header header();
}
