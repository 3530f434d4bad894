/** Reads a workspace's YAML files into definitions, and goes on after a fault so that all of them are found at once. */
@NullMarked
package dev.daybook.planner.yaml;

import org.jspecify.annotations.NullMarked;
