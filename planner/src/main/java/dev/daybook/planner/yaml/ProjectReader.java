package dev.daybook.planner.yaml;

import com.google.common.collect.Maps;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.definition.Operation;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.error.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a {@code project} document. */
final class ProjectReader {
    private static final int MAX_OPERATIONS = 5_000;
    private static final List<String> KEYS =
            List.of("id", "description", "input", "selectors", "resolver_overrides", "operations");

    private ProjectReader() {}

    /** Empty without an id or an input, when there is nothing to validate the operations against. */
    static Optional<Project> read(Value document) {
        Fields fields = document.fields(KEYS);
        Text id = fields.required("id").text();
        fields.description();
        DatasetReference input = ClauseReader.reference(fields.required("input"));
        Map<String, Text> selectors = fields.optional("selectors")
                .map(value -> value.map(Value::condition))
                .orElse(Map.of());
        Map<String, Text> overrides = fields.optional("resolver_overrides")
                .map(value -> value.map(Value::text))
                .orElse(Map.of());
        Value list = fields.required("operations");
        List<Operation> operations = new ArrayList<>();
        for (Value entry : list.atMost(MAX_OPERATIONS, list.nonEmptyList())) {
            operations.add(OperationReader.read(operations.size() + 1, entry));
        }
        if (id.value().isEmpty() || input.datasetId().value().isEmpty()) {
            return Optional.empty();
        }
        Map<String, Text> readOverrides =
                Maps.filterValues(overrides, text -> !text.value().isEmpty());
        return Optional.of(new Project(id, input, selectors, readOverrides, operations));
    }
}
