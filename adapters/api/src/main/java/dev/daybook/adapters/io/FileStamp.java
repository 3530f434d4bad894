package dev.daybook.adapters.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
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

    /** Opens the file, unless it has changed. The check comes second, so that it covers what was opened. */
    public FileChannel open(Path path) throws IOException {
        FileChannel channel = FileChannel.open(path);
        try {
            if (!equals(of(path))) {
                throw new IOException("it changed while it was being read");
            }
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }
}
