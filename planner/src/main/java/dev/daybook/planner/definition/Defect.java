package dev.daybook.planner.definition;

import dev.daybook.planner.error.Fault;

/** A fault in a workspace, with the definition that it spoils. */
public record Defect(Owner owner, Fault fault) {}
