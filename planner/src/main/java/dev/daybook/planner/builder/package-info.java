/** Builds definitions in Java. They have the keys of the YAML documents, and pass the same checks. */
@NullMarked
package dev.daybook.planner.builder;

import org.jspecify.annotations.NullMarked;
