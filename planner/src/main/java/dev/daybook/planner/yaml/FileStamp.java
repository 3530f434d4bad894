package dev.daybook.planner.yaml;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Enough of a file's attributes to notice that it has changed. */
public record FileStamp(
        Path path, long size, FileTime modified, @Nullable Object identity) {
    /** The coarsest clock that a file system keeps. */
    private static final Duration TICK = Duration.ofSeconds(2);

    /** Empty if the file cannot be examined, or was written so lately that another write might leave the same stamp. */
    private static Optional<FileStamp> of(Path file, Instant now) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return Duration.between(attributes.lastModifiedTime().toInstant(), now)
                                    .abs()
                                    .compareTo(TICK)
                            < 0
                    ? Optional.empty()
                    : Optional.of(new FileStamp(
                            file, attributes.size(), attributes.lastModifiedTime(), attributes.fileKey()));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Empty unless a change to any of the files is sure to show. Take the stamps before reading the files. */
    public static Optional<List<FileStamp>> of(Collection<Path> files) {
        Instant now = Instant.now();
        List<FileStamp> stamps =
                files.stream().flatMap(file -> of(file, now).stream()).toList();
        return stamps.size() == files.size() ? Optional.of(stamps) : Optional.empty();
    }
}
