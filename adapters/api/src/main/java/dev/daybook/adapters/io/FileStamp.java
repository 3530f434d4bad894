package dev.daybook.adapters.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/** Tells whether a file is still the one that a plan was made from. */
public record FileStamp(
        long size, FileTime modified, @Nullable Object key) {
    public static FileStamp of(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        return new FileStamp(attributes.size(), attributes.lastModifiedTime(), attributes.fileKey());
    }

    /** Fails unless the file still has this stamp. Call it after reading, so that it covers what was read. */
    public void check(Path path) throws IOException {
        if (!equals(of(path))) {
            throw new IOException("it changed while it was being read");
        }
    }
}
