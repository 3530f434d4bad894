package dev.daybook.draft;

import dev.daybook.planner.definition.Resolver;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.yaml.WorkspaceReader;
import dev.daybook.source.LooseFile;
import dev.daybook.source.SourceFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a dataset, inferred from its files.
 *
 * @param notes what a person should check in it
 */
public record DatasetDraft(String id, String yaml, List<String> notes) {
    private static final Pattern ENDING = Pattern.compile("(?i)\\.\\w+(?:\\.gz)?$");

    /**
     * Reads a file, or the files under a folder, and writes nothing. It fails where a run would, as on a column that
     * can be read in two ways.
     *
     * @param id null for one made from the file's name
     */
    public static DatasetDraft of(Path workspace, Path source, @Nullable String id, Map<String, String> options) {
        Workspace definitions = WorkspaceReader.read(workspace);
        Path root = workspace.toAbsolutePath().normalize();
        Path path = source.toAbsolutePath().normalize();
        String place = LooseFile.nameOf(root, path);
        if (place.contains("*") || place.contains("{{") || root.startsWith(path)) {
            throw invalid(
                    source + " cannot be the path of a dataset",
                    "Name a file or a folder of data, with no * or {{ in its path.");
        }
        List<LooseFile> files = LooseFile.list(root, place);
        String chosen = id != null ? id : idFor(path, place);
        checkFree(chosen, definitions);
        Survey survey = new Survey(files, options);
        Timing timing = Timing.of(survey);
        boolean isFound = SourceFinder.builtInPlaces(chosen).stream()
                        .map(root::resolve)
                        .filter(Files::exists)
                        .toList()
                        .equals(List.of(path))
                && definitions.resolvers().stream().noneMatch(Resolver::isDefault);
        return new DatasetDraft(
                chosen,
                DraftYaml.of(chosen, survey, timing, options, isFound ? null : place),
                Stream.concat(Stream.of(timing.explanation()), survey.remarks().stream())
                        .toList());
    }

    /** A file that is already where the built-in resolver looks keeps its name. */
    private static String idFor(Path path, String place) {
        String name = String.valueOf(path.getFileName());
        String stem = Files.isDirectory(path) ? name : ENDING.matcher(name).replaceFirst("");
        return place.equals("data/" + name) && Workspace.isId(stem) ? stem : Naming.clean(stem, "dataset");
    }

    private static void checkFree(String id, Workspace definitions) {
        if (!Workspace.isId(id)) {
            throw invalid(
                    "\"" + id + "\" cannot be an id",
                    "Give --id one of letters, digits, _, - and ., with no dot first.");
        }
        boolean resolverExists = definitions.resolvers().stream()
                .anyMatch(resolver -> resolver.id().value().equals(DraftYaml.resolverId(id)));
        if (definitions.datasetNames().contains(id) || resolverExists) {
            throw invalid(
                    "the workspace already has "
                            + (definitions.datasetNames().contains(id)
                                    ? "a dataset \"" + id
                                    : "a resolver \"" + DraftYaml.resolverId(id))
                            + "\"",
                    "Nothing was changed. Choose another id with --id.");
        }
    }

    private static DaybookException invalid(String problem, String hint) {
        return Fault.of(ErrorCode.INVALID_CALL, problem).withHint(hint).toException();
    }
}
