package dev.daybook.source;

import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.Heading;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.SystemFaults;
import dev.daybook.planner.period.Calendars;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file that belongs to no dataset yet.
 *
 * @param name as {@link FoundFile#name}
 */
public record LooseFile(Path path, String name) {
    /** The file, or the files under the folder, that a resolver rule with this path would find; never empty. */
    public static List<LooseFile> list(Path root, String place) {
        List<LooseFile> files;
        try {
            files = new PathPattern(root, place, Calendars.GREGORIAN_ONLY)
                    .list(new SwapSigns()).stream()
                            .map(match -> new LooseFile(match.path(), nameOf(root, match.path())))
                            .sorted(Comparator.comparing(LooseFile::name))
                            .toList();
        } catch (IOException e) {
            throw SystemFaults.reading(place, e);
        }
        if (files.isEmpty()) {
            throw Fault.of(ErrorCode.SOURCE_NOT_FOUND, "there is no file at " + place)
                    .toException();
        }
        return files;
    }

    /** A path as a resolver rule would give it: from the workspace if it lies inside. */
    public static String nameOf(Path root, Path path) {
        Path shown = path.startsWith(root) ? root.relativize(path) : path;
        return shown.toString().replace(root.getFileSystem().getSeparator(), "/");
    }

    public boolean isSelfDescribing() {
        return Formats.loader(name).isSelfDescribing();
    }

    public Map<String, @Nullable String> folderValues() {
        return FolderValues.of(name);
    }

    public List<Heading> describe(Map<String, String> options) throws IOException {
        return Formats.loader(name).describe(request(List.of(), options));
    }

    public DataFile open(List<LoadRequest.Expected> expected, Map<String, String> options) throws IOException {
        return Formats.loader(name).open(request(expected, options));
    }

    private LoadRequest request(List<LoadRequest.Expected> expected, Map<String, String> options) {
        return new LoadRequest(path, name, expected, Formats.optionsFor(Formats.loader(name), options, name));
    }
}
