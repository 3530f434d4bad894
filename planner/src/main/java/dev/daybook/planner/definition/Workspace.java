package dev.daybook.planner.definition;

import static java.util.stream.Collectors.joining;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.period.Calendar;
import dev.daybook.planner.period.Calendars;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.period.PeriodScheme;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The definitions of a workspace, and what is wrong with them. A faulty definition is never handed out as if it were
 * sound, except for a project: that is returned whenever it has an input, so that validation can go on. Check {@link
 * #faultsFor} before running one.
 */
public final class Workspace {
    private final List<Dataset> datasets;
    private final List<Project> projects;
    private final List<Resolver> resolvers;
    private final List<Datasource> datasources;
    private final Calendars calendars;
    private final List<Defect> defects;
    private final Names names;
    private List<Scenario> scenarios = List.of();
    private List<Document> documents = List.of();

    public Workspace(List<Dataset> datasets, List<Project> projects, List<Resolver> resolvers) {
        this(datasets, projects, resolvers, List.of(), Calendars.GREGORIAN_ONLY, List.of());
    }

    /** Takes the faults found within single definitions, and adds those of their ids. */
    public Workspace(
            List<Dataset> datasets,
            List<Project> projects,
            List<Resolver> resolvers,
            List<Datasource> datasources,
            Calendars calendars,
            List<Defect> defects) {
        this.datasources = List.copyOf(datasources);
        this.calendars = calendars;
        this.datasets = List.copyOf(datasets);
        this.projects = List.copyOf(projects);
        this.resolvers = List.copyOf(resolvers);
        this.names = Names.of(datasets, projects, resolvers, defects);
        this.defects = Stream.concat(
                        defects.stream(),
                        IdChecks.of(datasets, projects, resolvers, datasources, calendars, names).stream())
                .toList();
    }

    /** The dataset versions that have no fault. */
    public List<Dataset> datasets() {
        return sound(datasets, dataset -> Owner.dataset(dataset.id().value(), dataset.version()));
    }

    public List<Project> projects() {
        return projects;
    }

    /** The resolvers that have no fault. */
    public List<Resolver> resolvers() {
        return sound(resolvers, resolver -> Owner.resolver(resolver.id().value()));
    }

    /** Throws if there is none of that id, or if it is faulty. */
    public Datasource datasource(Text id) {
        throwFaultsOf(List.of(Owner.datasource(id.value())));
        return datasources.stream()
                .filter(each -> each.id().value().equals(id.value()))
                .findFirst()
                .orElseThrow(() -> IdChecks.noDatasource(id, datasources).toException());
    }

    public Calendars calendars() {
        return calendars;
    }

    /** A dataset's periods in a run, or with null in any run: of the calendar that it names, else of the run's. */
    public PeriodScheme periodScheme(Dataset dataset, @Nullable Period run) {
        Calendar calendar = run == null ? null : run.calendar();
        if (dataset.calendarId() != null && !Calendars.ANY_PERIOD.calendar().equals(calendar)) {
            calendar = calendars.withId(dataset.calendarId().value()).orElseThrow();
        }
        return new PeriodScheme(calendars, calendar, dataset.periodLevel());
    }

    /** Everything that is wrong in the definitions. */
    public List<Fault> faults() {
        return faultsOf(owner -> true);
    }

    /**
     * The faults that must stop a run of a project: its own, those of the datasets and resolvers that it uses, and any
     * whose owner cannot be told.
     */
    public List<Fault> faultsFor(String projectId) {
        Set<Owner> owners = new HashSet<>(Set.of(Owner.UNKNOWN, Owner.project(projectId)));
        findProject(projectId).ifPresent(project -> {
            for (DatasetReference reference : project.references()) {
                owners.addAll(faultyCandidates(reference));
                findDataset(reference)
                        .ifPresent(
                                dataset -> resolverIds(project, dataset).forEach(id -> owners.add(Owner.resolver(id))));
            }
        });
        return faultsOf(owners::contains);
    }

    /** The same definitions, with the text that they were read from. */
    public Workspace withDocuments(List<Document> texts) {
        documents = List.copyOf(texts);
        return this;
    }

    public Workspace withScenarios(List<Scenario> tests) {
        scenarios = List.copyOf(tests);
        return this;
    }

    /** Throws if any is faulty, or if a file that might hold one cannot be read. No run is held up by their faults. */
    public List<Scenario> scenarios() {
        throwFaultsOf(List.of(Owner.UNKNOWN, new Owner(Owner.Kind.SCENARIO, "", null)));
        return scenarios;
    }

    /** The text of a project, of the declared datasets that it reads, and of the resolvers and calendars. */
    public List<Document> documentsOf(Project project) {
        Set<String> read = project.references().stream()
                .map(reference -> reference.datasetId().value())
                .collect(Collectors.toSet());
        return documents.stream()
                .filter(document -> switch (document.kind()) {
                    case "project" -> document.id().equals(project.id().value());
                    case "dataset" ->
                        read.contains(document.id())
                                || project.resolverOverrides().containsKey(document.id());
                    case "resolver", "calendar" -> true;
                    default -> false;
                })
                .toList();
    }

    /** Whether a definition may have this id. */
    public static boolean isId(String text) {
        return IdChecks.ID.matcher(text).matches();
    }

    /** The text of the definitions with this top-level key. */
    public List<Document> documentsOfKind(String kind) {
        return documents.stream()
                .filter(document -> document.kind().equals(kind))
                .toList();
    }

    /** Whether a dataset has this id, sound or not. */
    public boolean declares(String id) {
        return names.datasets().contains(id);
    }

    /** The ids of declared datasets, and the names that projects register. */
    public Set<String> datasetNames() {
        Set<String> all = new TreeSet<>(names.datasets());
        projects.forEach(project -> all.addAll(project.registrations().keySet()));
        return all;
    }

    /** The project that registers a name. */
    public Optional<Project> registrarOf(String name) {
        return projects.stream()
                .filter(project -> project.registrations().containsKey(name))
                .findFirst();
    }

    public Project project(String id) {
        return findProject(id).orElseThrow(() -> {
            // A file that cannot be read is the likely reason, and the thing to mend first.
            List<Fault> causes = faultsFor(id);
            Fault unknown = Fault.of(ErrorCode.INVALID_DEFINITION, "there is no project \"" + id + "\"")
                    .withHint(Suggestions.hint(id, names.projects()));
            return new DaybookException(
                    names.projects().contains(id)
                            ? causes
                            : Stream.concat(causes.stream(), Stream.of(unknown)).toList());
        });
    }

    /** The pinned version, even if it is disabled; else the highest active one. */
    public Dataset dataset(DatasetReference reference) {
        throwFaultsOf(faultyCandidates(reference));
        return findDataset(reference).orElseThrow(() -> notFound(reference).toException());
    }

    /** The project's override, else the dataset's own resolver, else the default; empty for the built-in one. */
    public Optional<Resolver> resolver(Project project, Dataset dataset) {
        List<String> ids = resolverIds(project, dataset);
        throwFaultsOf(ids.stream().map(Owner::resolver).toList());
        Optional<Resolver> resolver = resolvers.stream()
                .filter(each -> ids.contains(each.id().value()))
                .findFirst();
        if (resolver.isEmpty() && !ids.isEmpty()) {
            throwFaultsOf(List.of(
                    Owner.project(project.id().value()),
                    Owner.dataset(dataset.id().value(), dataset.version())));
            throw new IllegalArgumentException("not of this workspace: " + project.id() + ", " + dataset.id());
        }
        return resolver;
    }

    /** More than one only when several resolvers claim to be the default, which is a fault. */
    private List<String> resolverIds(Project project, Dataset dataset) {
        Text override = project.resolverOverrides().get(dataset.id().value());
        Text named = override == null ? dataset.resolverId() : override;
        return named != null
                ? List.of(named.value())
                : resolvers.stream()
                        .filter(Resolver::isDefault)
                        .map(resolver -> resolver.id().value())
                        .toList();
    }

    private Optional<Project> findProject(String id) {
        return projects.stream()
                .filter(project -> project.id().value().equals(id))
                .findFirst();
    }

    private Stream<Dataset> versions(DatasetReference reference) {
        return datasets.stream()
                .filter(dataset ->
                        dataset.id().value().equals(reference.datasetId().value()));
    }

    private Optional<Dataset> findDataset(DatasetReference reference) {
        Integer pinned = reference.version();
        return versions(reference)
                .filter(dataset -> pinned == null ? dataset.active() : dataset.version() == pinned)
                .max(Comparator.comparingInt(Dataset::version));
    }

    /** The faulty versions that the reference might mean. Passing over one would silently read an older version. */
    private List<Owner> faultyCandidates(DatasetReference reference) {
        Integer pinned = reference.version();
        int soundVersion = findDataset(reference).map(Dataset::version).orElse(0);
        return defects.stream()
                .map(Defect::owner)
                .filter(owner -> owner.kind() == Owner.Kind.DATASET
                        && owner.id().equals(reference.datasetId().value()))
                .filter(owner -> owner.version() == null
                        || (pinned == null ? owner.version() >= soundVersion : pinned.equals(owner.version())))
                .distinct()
                .toList();
    }

    private Fault notFound(DatasetReference reference) {
        Text id = reference.datasetId();
        if (!names.datasets().contains(id.value())) {
            return Fault.at(id.location(), ErrorCode.DATASET_NOT_FOUND, "there is no dataset \"" + id + "\"")
                    .withHint(Suggestions.hint(id.value(), names.datasets()));
        }
        String wanted = reference.version() == null ? "active version" : "version " + reference.version();
        String existing = versions(reference)
                .sorted(Comparator.comparingInt(Dataset::version))
                .map(dataset -> dataset.version() + (dataset.active() ? "" : " (disabled)"))
                .collect(joining(", "));
        return Fault.at(id.location(), ErrorCode.DATASET_NOT_FOUND, "dataset \"" + id + "\" has no " + wanted)
                .withHint("Versions that dataset_version can pin: " + (existing.isEmpty() ? "none" : existing));
    }

    private <T> List<T> sound(List<T> definitions, Function<T, Owner> ownerOf) {
        Set<Owner> faulty = defects.stream().map(Defect::owner).collect(Collectors.toSet());
        return definitions.stream()
                .filter(each -> !faulty.contains(ownerOf.apply(each)))
                .toList();
    }

    private void throwFaultsOf(List<Owner> owners) {
        List<Fault> faults = faultsOf(owners::contains);
        if (!faults.isEmpty()) {
            throw new DaybookException(faults);
        }
    }

    private List<Fault> faultsOf(Predicate<Owner> wanted) {
        return defects.stream()
                .filter(defect -> wanted.test(defect.owner()))
                .map(Defect::fault)
                .distinct()
                .toList();
    }
}
