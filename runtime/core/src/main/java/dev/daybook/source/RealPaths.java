package dev.daybook.source;

import java.io.IOException;
import java.nio.file.Path;

/** Tells when two paths are one file. */
public final class RealPaths {
    private RealPaths() {}

    /** The path with links resolved, as far as it exists. */
    public static Path of(Path path) {
        Path absolute = path.toAbsolutePath();
        try {
            return absolute.toRealPath();
        } catch (IOException e) {
            Path parent = absolute.getParent();
            return parent == null
                    ? absolute
                    : of(parent).resolve(absolute.getFileName()).normalize();
        }
    }
}
