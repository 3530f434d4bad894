package dev.daybook.catalog;

import dev.daybook.planner.definition.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run was made from and what it made: with its {@link RunRecord}, enough to do it again.
 *
 * @param definitions the project, the datasets that it reads, and the resolvers and calendars; never a data source
 */
public record RunDetails(List<Document> definitions, List<Input> inputs, List<Written> outputs) {
    public RunDetails {
        definitions = List.copyOf(definitions);
        inputs = List.copyOf(inputs);
        outputs = List.copyOf(outputs);
    }

    /**
     * A reference, as it was resolved.
     *
     * @param operation the one that reads it; 0 for the project's input
     * @param version null if the rows were in no version: not registered yet, or part of a full refresh under way
     * @param start the first day of the periods read; null if all were
     * @param end the day after their last
     */
    public record Input(
            int operation,
            String dataset,
            @Nullable Integer version,
            boolean registered,
            boolean pinned,
            @Nullable LocalDate start,
            @Nullable LocalDate end,
            List<SourceFile> files) {
        public Input {
            files = List.copyOf(files);
        }
    }

    /** A file as the run found it. The path starts at the workspace, unless it is absolute. */
    public record SourceFile(String path, long size, Instant modifiedAt) {
        public static SourceFile of(Path root, String path) throws IOException {
            BasicFileAttributes attributes = Files.readAttributes(root.resolve(path), BasicFileAttributes.class);
            return new SourceFile(
                    path, attributes.size(), attributes.lastModifiedTime().toInstant());
        }
    }

    /**
     * An output operation.
     *
     * @param rows null unless it is known to have been published
     * @param version null unless it was registered
     */
    public record Written(
            int operation,
            @Nullable String destination,
            @Nullable Long rows,
            @Nullable String dataset,
            @Nullable Integer version) {}
}
