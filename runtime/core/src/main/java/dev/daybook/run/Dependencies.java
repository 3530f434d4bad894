package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultimap;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.definition.PeriodWindow;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Which projects read what others write, and so the order in which they run. */
public final class Dependencies {
    private final Map<String, Project> projects = new TreeMap<>();
    /** For each project, those whose output of the same period it reads. */
    private final SetMultimap<String, String> needs = TreeMultimap.create();

    private final SetMultimap<String, String> needsPrevious = TreeMultimap.create();

    public Dependencies(Workspace workspace, List<Project> chosen) {
        chosen.forEach(project -> projects.put(project.id().value(), project));
        projects.forEach((id, project) -> {
            for (DatasetReference reference : project.references()) {
                workspace
                        .registrarOf(reference.datasetId().value())
                        .map(owner -> owner.id().value())
                        .filter(owner -> reference.version() == null && projects.containsKey(owner))
                        .ifPresent(owner ->
                                (reference.window() == PeriodWindow.PREVIOUS ? needsPrevious : needs).put(id, owner));
            }
        });
    }

    /** Notes that one project reads a file that another writes. */
    void add(String reader, String writer) {
        needs.put(reader, writer);
    }

    Set<String> of(String project) {
        return needs.get(project);
    }

    Set<String> inPreviousPeriod(String project) {
        return needsPrevious.get(project);
    }

    /** Each project after those that it needs, and otherwise by id. A cycle is thrown as a fault. */
    public List<Project> order() {
        Set<String> ordered = new LinkedHashSet<>();
        projects.keySet().forEach(id -> visit(id, new ArrayList<>(), ordered));
        return ordered.stream().map(id -> requireNonNull(projects.get(id))).toList();
    }

    private void visit(String id, List<String> path, Set<String> ordered) {
        if (path.contains(id)) {
            String circle = String.join(" -> ", path.subList(path.indexOf(id), path.size())) + " -> " + id;
            throw Fault.at(
                            requireNonNull(projects.get(id)).id().location(),
                            ErrorCode.INVALID_DEFINITION,
                            "projects read each other's outputs in a cycle: " + circle)
                    .withHint("A reference with \"period: previous\" or a dataset_version is no part of a cycle.")
                    .toException();
        }
        if (!ordered.contains(id)) {
            path.add(id);
            // Reading one's own output is a fault that validation reports.
            needs.get(id).stream().filter(other -> !other.equals(id)).forEach(other -> visit(other, path, ordered));
            path.remove(path.size() - 1);
            ordered.add(id);
        }
    }
}
