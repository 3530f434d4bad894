package dev.daybook.draft;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.daybook.planner.period.PeriodLevel;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Lays a definition out as people write one, with a line for each column. */
final class DraftYaml {
    private static final DumpSettings SETTINGS = DumpSettings.builder()
            .setSchema(new CoreSchema())
            .setSplitLines(false)
            .setWidth(Integer.MAX_VALUE)
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .build();

    private DraftYaml() {}

    /** {@code place} is null if the built-in resolver finds the files. */
    static String of(String id, Survey survey, Timing timing, Map<String, String> options, @Nullable String place) {
        Map<String, Node> dataset = new LinkedHashMap<>();
        dataset.put("id", text(id));
        dataset.put("temporal_mode", word(timing.mode()));
        DraftColumn periods = timing.column();
        if (timing.level() != PeriodLevel.MONTH) {
            dataset.put("period_level", word(timing.level()));
        }
        if (periods != null && !periods.isPeriodColumn()) {
            dataset.put("period_column", text(periods.name()));
        }
        if (place != null) {
            dataset.put("resolver_id", text(resolverId(id)));
        }
        if (!options.isEmpty()) {
            dataset.put("options", mapping(Maps.transformValues(options, DraftYaml::text), FlowStyle.FLOW));
        }
        dataset.put(
                "columns",
                list(survey.columns().stream()
                        .filter(column -> !timing.implies(column))
                        .map(column -> column(column, !survey.isInEveryFile(column)))
                        .toList()));
        List<Node> documents = new ArrayList<>(List.of(document("dataset", dataset)));
        if (place != null) {
            Node rule = mapping(Map.of("path", text(place)), FlowStyle.BLOCK);
            documents.add(
                    document("resolver", ImmutableMap.of("id", text(resolverId(id)), "rules", list(List.of(rule)))));
        }
        return new Present(SETTINGS)
                .emitToString(new Serialize(SETTINGS).serializeAll(documents).iterator());
    }

    static String resolverId(String id) {
        return id + "_files";
    }

    private static Node column(DraftColumn column, boolean optional) {
        ColumnType type = column.type();
        Map<String, Node> keys = new LinkedHashMap<>();
        keys.put("name", text(column.name()));
        keys.put("type", word(type.kind()));
        if (type.kind() == ColumnType.Kind.DECIMAL) {
            keys.put("precision", new ScalarNode(Tag.INT, Integer.toString(type.precision()), ScalarStyle.PLAIN));
            keys.put("scale", new ScalarNode(Tag.INT, Integer.toString(type.scale()), ScalarStyle.PLAIN));
        }
        if (optional) {
            keys.put("optional", new ScalarNode(Tag.BOOL, "true", ScalarStyle.PLAIN));
        }
        if (!column.header().equalsIgnoreCase(column.name())) {
            keys.put("header", text(column.header()));
        }
        return mapping(keys, FlowStyle.FLOW);
    }

    private static Node document(String kind, Map<String, Node> keys) {
        return mapping(Map.of(kind, mapping(keys, FlowStyle.BLOCK)), FlowStyle.BLOCK);
    }

    private static Node mapping(Map<String, Node> keys, FlowStyle style) {
        return new MappingNode(
                Tag.MAP,
                keys.entrySet().stream()
                        .map(key -> new NodeTuple(text(key.getKey()), key.getValue()))
                        .toList(),
                style);
    }

    private static Node list(List<Node> items) {
        return new SequenceNode(Tag.SEQ, items, FlowStyle.BLOCK);
    }

    private static Node word(Enum<?> constant) {
        return text(constant.name().toLowerCase(Locale.ROOT));
    }

    private static Node text(String value) {
        return new ScalarNode(
                Tag.STR, value, value.matches("[\\w./-]+") ? ScalarStyle.PLAIN : ScalarStyle.DOUBLE_QUOTED);
    }
}
