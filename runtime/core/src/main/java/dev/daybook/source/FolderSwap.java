package dev.daybook.source;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What lies beside a folder destination while it is replaced. The writer and the readers must agree on it.
 *
 * @param lock the hidden file after which the other two are named
 */
public record FolderSwap(Path lock) {
    private static final String NEW = ".new";
    private static final String OLD = ".old";

    /** The file in which a published folder lists its others. */
    public static final String OWN_FILES = ".daybook-files";

    public static final String LOCK_ENDING = ".daybook-staged";
    public static final String STAGED_ENDING = LOCK_ENDING + NEW;
    public static final String ASIDE_ENDING = LOCK_ENDING + OLD;

    /** The swap that a staged folder, or one set aside, belongs to. */
    public static FolderSwap of(Path part) {
        String path = part.toString();
        return new FolderSwap(Path.of(path.substring(0, path.lastIndexOf('.'))));
    }

    /** The new folder, until it takes the destination's name. */
    public Path staged() {
        return Path.of(lock + NEW);
    }

    /** Holds the old folder, under the destination's name. */
    public Path aside() {
        return Path.of(lock + OLD);
    }

    /** Whether a destination that was set aside has no successor yet, so that the old folder is still whole. */
    public boolean leavesMissing(Path destination) {
        return Files.exists(staged()) && Files.notExists(destination.resolve(OWN_FILES));
    }
}
