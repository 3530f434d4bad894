package dev.daybook.planner.yaml;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.error.Text;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** A mapping with a fixed set of keys. Unknown, repeated and missing ones are reported. */
final class Fields {
    private final Value mapping;
    private final Map<String, Value> values;

    private Fields(Value mapping, Map<String, Value> values) {
        this.mapping = mapping;
        this.values = values;
    }

    /** A misspelt key is reported and then read as the one meant, so that one slip makes one fault. */
    static Fields of(Value mapping, List<String> known) {
        Map<String, Value> written = entries(mapping, known);
        Map<String, Value> values = new HashMap<>(written);
        written.forEach((key, value) -> {
            if (!known.contains(key)) {
                Location location = keyLocation(mapping, key);
                mapping.report().note(location, "has the unknown key \"" + key + "\"", Suggestions.hint(key, known));
                Suggestions.nearest(key, known).ifPresent(meant -> values.putIfAbsent(meant, value));
            }
        });
        return new Fields(mapping, values);
    }

    /** The entries in the order written. Keys outside {@code known} with no value are suspected of being cut text. */
    static Map<String, Value> entries(Value value, List<String> known) {
        Map<String, Value> entries = new LinkedHashMap<>();
        if (!(value.node() instanceof MappingNode mapping)) {
            if (value.node() != null && !value.isEmpty()) {
                value.reject(
                        "needs keys and values under \"" + value.key() + "\", not " + value.shape(), expected(known));
            }
            return entries;
        }
        Report report = value.report();
        Value previous = null;
        for (NodeTuple tuple : mapping.getValue()) {
            Location location = report.locationOf(tuple.getKeyNode());
            if (!(tuple.getKeyNode() instanceof ScalarNode key)) {
                report.reject(location, "has a key that is not text", SyntaxFaults.QUOTE_TOKENS);
                continue;
            }
            Value entry = Value.of(key.getValue(), tuple.getValueNode(), report);
            boolean stray = mapping.getFlowStyle() == FlowStyle.FLOW && entry.isEmpty() && !known.contains(entry.key());
            if (stray && previous != null && previous.node() instanceof ScalarNode cut && cut.isPlain()) {
                Text text = new Text(previous.key(), cut.getValue(), previous.location());
                String hint = previous.key().equals("type") ? TypeReader.DECIMAL_FORM : SyntaxFaults.QUOTE_COMMAS;
                report.reject(text, "has \"" + previous.key() + "\" cut short by a comma", hint);
                previous = new Value(previous.key(), null, previous.location(), report);
                entries.put(previous.key(), previous);
            } else if (!stray || previous == null || previous.node() != null) {
                if (entries.putIfAbsent(entry.key(), entry) != null) {
                    report.reject(location, "repeats the key \"" + entry.key() + "\"", "");
                }
                previous = entry;
            }
        }
        return entries;
    }

    private static String expected(List<String> known) {
        return known.isEmpty() ? "" : "Its keys are: " + String.join(", ", known);
    }

    /** A block value starts on the line after its key. */
    private static Location keyLocation(Value mapping, String key) {
        return ((MappingNode) requireNonNull(mapping.node()))
                .getValue().stream()
                        .map(NodeTuple::getKeyNode)
                        .filter(node -> node instanceof ScalarNode scalar
                                && scalar.getValue().equals(key))
                        .findFirst()
                        .map(mapping.report()::locationOf)
                        .orElseThrow();
    }

    Report report() {
        return mapping.report();
    }

    Optional<Value> optional(String key) {
        return Optional.ofNullable(values.get(key));
    }

    Value required(String key) {
        return optional(key).orElseGet(() -> {
            // What is not a mapping at all has been reported as that.
            if (mapping.isMapping() || mapping.isEmpty()) {
                mapping.reject("lacks the key \"" + key + "\"" + where(), "");
            }
            return new Value(key, null, mapping.location(), report());
        });
    }

    private String where() {
        return mapping.key().equals("operations")
                        || DocumentKind.meantBy(mapping.key()).isPresent()
                ? ""
                : " under \"" + mapping.key() + "\"";
    }

    @Nullable
    Text condition(String key) {
        return optional(key).map(Value::condition).orElse(null);
    }

    boolean flag(String key, boolean fallback) {
        return optional(key).map(Value::flag).orElse(fallback);
    }

    List<Value> list(String key) {
        return optional(key).map(Value::list).orElse(List.of());
    }

    /** As {@link #list}, but what is no list has one stand-in entry, so that it does not pass for an empty one. */
    List<Value> listOrStandIn(String key) {
        List<Value> entries = list(key);
        return optional(key)
                .filter(value -> value.isMapping() || value.node() == null)
                .map(value -> List.of(new Value(key, null, value.location(), report())))
                .orElse(entries);
    }

    Map<String, String> options() {
        return optional("options").map(Value::options).orElse(Map.of());
    }

    String description() {
        return optional("description").flatMap(Value::raw).orElse("").strip();
    }
}
