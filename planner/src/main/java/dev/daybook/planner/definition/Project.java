package dev.daybook.planner.definition;

import com.google.common.collect.ImmutableMap;
import dev.daybook.planner.error.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A pipeline: an input, and the operations that run on it in order.
 *
 * @param selectors conditions by name, for use as <code>{{NAME}}</code>
 * @param resolverOverrides resolver ids by dataset id
 */
public record Project(
        Text id,
        DatasetReference input,
        Map<String, Text> selectors,
        Map<String, Text> resolverOverrides,
        List<Operation> operations) {
    public Project {
        selectors = ImmutableMap.copyOf(selectors);
        resolverOverrides = ImmutableMap.copyOf(resolverOverrides);
        operations = List.copyOf(operations);
    }

    /** Every dataset that the project reads, the input first. */
    public List<DatasetReference> references() {
        List<DatasetReference> references = new ArrayList<>(List.of(input));
        for (Operation operation : operations) {
            if (operation instanceof Update update) {
                update.joins().forEach(join -> references.add(join.source()));
            } else if (operation instanceof Copy copy) {
                copy.change().joins().forEach(join -> references.add(join.source()));
            } else if (operation instanceof Allocate allocate) {
                references.add(allocate.to().source());
            } else if (operation instanceof Append append) {
                references.add(append.source());
            }
        }
        return List.copyOf(references);
    }

    /** The outputs that register a dataset, by its name. */
    public Map<String, Output> registrations() {
        Map<String, Output> outputs = new LinkedHashMap<>();
        for (Operation operation : operations) {
            if (operation instanceof Output output && output.registerAs() != null) {
                outputs.putIfAbsent(output.registerAs().value(), output);
            }
        }
        return outputs;
    }
}
