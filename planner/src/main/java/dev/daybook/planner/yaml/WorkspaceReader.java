package dev.daybook.planner.yaml;

import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import dev.daybook.planner.definition.Document;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Location;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Reads every definition file of a workspace. */
public final class WorkspaceReader extends SimpleFileVisitor<Path> {
    private static final Set<String> DATA_FOLDERS = Set.of("data", "out");

    private final Path root;
    private final Definitions definitions = new Definitions();
    private final Map<String, Path> files = new TreeMap<>();

    private WorkspaceReader(Path root) {
        this.root = root;
    }

    /** What is wrong in the files is in the result's faults; only a missing folder throws. */
    public static Workspace read(Path root) {
        if (!Files.isDirectory(root)) {
            throw Fault.of(ErrorCode.INVALID_DEFINITION, "the workspace " + root + " is not a folder")
                    .toException();
        }
        return new WorkspaceReader(root).readAll();
    }

    /** The definitions that a run recorded, each at the line where it stood, with the data sources of today. */
    public static Workspace read(List<Document> recorded, Workspace today) {
        Definitions definitions = new Definitions();
        for (Document each : Iterables.concat(recorded, today.documentsOfKind(DocumentKind.DATASOURCE.key()))) {
            definitions.add(YamlFile.parse(
                    each.location().file(), "\n".repeat(each.location().line() - 1) + each.text()));
        }
        return definitions.toWorkspace();
    }

    /** The definitions in a text, which faults call by the given name. */
    public static Workspace parse(String name, String yaml) {
        Definitions definitions = new Definitions();
        definitions.add(YamlFile.parse(name, yaml));
        return definitions.toWorkspace();
    }

    /** The files that {@link #read} would parse. */
    static Collection<Path> definitionFiles(Path root) {
        WorkspaceReader reader = new WorkspaceReader(root);
        reader.findFiles();
        return reader.files.values();
    }

    private void findFiles() {
        try {
            Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, this);
        } catch (IOException e) {
            unreadable(root, e);
        }
    }

    private Workspace readAll() {
        findFiles();
        Set<Path> seen = new HashSet<>();
        files.forEach((name, path) -> {
            try {
                if (seen.add(path.toRealPath())) {
                    definitions.add(YamlFile.read(path, name));
                }
            } catch (IOException e) {
                visitFileFailed(path, e);
            }
        });
        return definitions.toWorkspace();
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        return isSkipped(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        String ending = MoreFiles.getFileExtension(file);
        if (!attributes.isOther() && (ending.equalsIgnoreCase("yaml") || ending.equalsIgnoreCase("yml"))) {
            files.put(nameOf(file), file);
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path path, IOException cause) {
        if (!isSkipped(path) && !(cause instanceof FileSystemLoopException)) {
            unreadable(path, cause);
        }
        return FileVisitResult.CONTINUE;
    }

    private boolean isSkipped(Path path) {
        return !path.equals(root)
                && (DATA_FOLDERS.contains(nameOf(path))
                        || String.valueOf(path.getFileName()).startsWith("."));
    }

    private void unreadable(Path path, IOException cause) {
        String reason = cause instanceof AccessDeniedException
                ? "permission denied"
                : cause instanceof NoSuchFileException ? "it is a link to nothing" : cause.getMessage();
        Location location = new Location(path.equals(root) ? "." : nameOf(path), 1);
        definitions.addUnowned(Fault.at(location, ErrorCode.INVALID_DEFINITION, "cannot be read: " + reason));
    }

    private String nameOf(Path path) {
        return Joiner.on('/').join(root.relativize(path));
    }
}
