package dev.daybook.planner.builder;

import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.yaml.WorkspaceReader;
import java.util.ArrayList;
import java.util.List;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;

/** Gathers definitions into a workspace. */
public final class WorkspaceBuilder {
    private final List<Object> documents = new ArrayList<>();

    public WorkspaceBuilder dataset(Clause dataset) {
        return add("dataset", dataset);
    }

    public WorkspaceBuilder project(String id, Clause input, Clause... operations) {
        return add("project", Clause.of("id", id).with("input", input).with("operations", List.of(operations)));
    }

    /** Any document, such as a {@code calendar}, or a {@code project} with named selectors. */
    public WorkspaceBuilder add(String kind, Clause definition) {
        documents.add(Clause.plain(Clause.of(kind, definition)));
        return this;
    }

    /** The definitions as a file would hold them. Faults point at its lines. */
    public String toYaml() {
        DumpSettings settings = DumpSettings.builder()
                .setDefaultFlowStyle(FlowStyle.BLOCK)
                .setSplitLines(false)
                .build();
        return new Dump(settings).dumpAllToString(documents.iterator());
    }

    /** What is wrong in the definitions is in the result's faults. */
    public Workspace build() {
        return WorkspaceReader.parse("built.yaml", toYaml());
    }
}
