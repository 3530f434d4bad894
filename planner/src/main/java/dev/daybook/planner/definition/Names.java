package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The ids that a workspace declares, counting definitions that were too faulty to be read. */
record Names(Set<String> datasets, Set<String> projects, Set<String> resolvers) {
    static Names of(List<Dataset> datasets, List<Project> projects, List<Resolver> resolvers, List<Defect> defects) {
        return new Names(
                ids(datasets.stream().map(Dataset::id), Owner.Kind.DATASET, defects),
                ids(projects.stream().map(Project::id), Owner.Kind.PROJECT, defects),
                ids(resolvers.stream().map(Resolver::id), Owner.Kind.RESOLVER, defects));
    }

    private static Set<String> ids(Stream<Text> readable, Owner.Kind kind, List<Defect> defects) {
        Set<String> ids = new TreeSet<>();
        readable.forEach(id -> ids.add(id.value()));
        defects.stream()
                .map(Defect::owner)
                .filter(owner -> owner.kind() == kind)
                .forEach(owner -> ids.add(owner.id()));
        return ids;
    }
}
