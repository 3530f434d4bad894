package dev.daybook.planner.yaml;

import dev.daybook.planner.definition.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A workspace's definitions, parsed again only when one of their files has changed. It is safe for many threads. */
public final class WorkspaceCache {
    private final Path root;
    private volatile @Nullable Parsed last;

    private record Parsed(List<FileStamp> stamps, Workspace workspace) {}

    public WorkspaceCache(Path root) {
        this.root = root;
    }

    public Workspace current() {
        Optional<List<FileStamp>> stamps = FileStamp.of(WorkspaceReader.definitionFiles(root));
        Parsed known = last;
        if (known != null && stamps.equals(Optional.of(known.stamps()))) {
            return known.workspace();
        }
        Workspace workspace = WorkspaceReader.read(root);
        last = stamps.map(each -> new Parsed(each, workspace)).orElse(null);
        return workspace;
    }
}
