package dev.daybook.explain;

import dev.daybook.planner.definition.Allocate;
import dev.daybook.planner.definition.Append;
import dev.daybook.planner.definition.Copy;
import dev.daybook.planner.definition.Delete;
import dev.daybook.planner.definition.Operation;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Summarize;
import dev.daybook.planner.definition.Update;
import dev.daybook.planner.error.Text;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An operation of a project, as its definition has it.
 *
 * @param number 0 for the project's input
 * @param selector for an {@code append}, its {@code source_selector}
 */
public record Step(
        int number,
        String type,
        @Nullable String name,
        @Nullable String selector) {
    public static Step of(Project project, int number) {
        if (number == 0) {
            return new Step(0, "input", null, null);
        }
        Operation operation = project.operations().get(number - 1);
        return new Step(
                number,
                operation.header().type(),
                operation.header().name(),
                Objects.toString(selector(operation), null));
    }

    private static @Nullable Text selector(Operation operation) {
        if (operation instanceof Update update) {
            return update.selector();
        } else if (operation instanceof Delete delete) {
            return delete.selector();
        } else if (operation instanceof Copy copy) {
            return copy.change().selector();
        } else if (operation instanceof Allocate allocate) {
            return allocate.selector();
        } else if (operation instanceof Summarize summarize) {
            return summarize.selector();
        } else if (operation instanceof Append append) {
            return append.sourceSelector();
        }
        return operation instanceof Output output ? output.selector() : null;
    }

    /** As in {@code 2. Translate to dollars}. */
    public String title() {
        return number + ". " + (name == null ? type : name);
    }
}
