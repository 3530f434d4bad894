package dev.daybook.planner.definition;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.period.Calendars;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Checks the ids of a workspace: that each is well formed and unique, and that those referred to exist. */
final class IdChecks {
    /** Ids become parts of paths, so they are kept to what cannot steer one. */
    static final Pattern ID = Pattern.compile("[\\p{L}\\p{N}_-][\\p{L}\\p{M}\\p{N}_.-]*");

    private static final String ID_RULE = "Use letters, digits, _, - and ., with no dot first.";

    private final List<Defect> found = new ArrayList<>();
    private final Map<Owner, Location> declared = new HashMap<>();
    private final Names names;

    private IdChecks(Names names) {
        this.names = names;
    }

    static List<Defect> of(
            List<Dataset> datasets,
            List<Project> projects,
            List<Resolver> resolvers,
            List<Datasource> datasources,
            Calendars calendars,
            Names names) {
        IdChecks checks = new IdChecks(names);
        datasets.forEach(dataset -> checks.check(dataset, calendars));
        projects.forEach(checks::check);
        checks.check(resolvers);
        checks.checkRegistrations(projects);
        datasources.forEach(each -> checks.declare(Owner.datasource(each.id().value()), each.toString(), each.id()));
        resolvers.forEach(resolver -> checks.check(resolver, datasources));
        return checks.found;
    }

    private void check(Resolver resolver, List<Datasource> datasources) {
        for (ResolverRule rule : resolver.rules()) {
            Text id = rule.datasourceId();
            if (id != null
                    && datasources.stream().noneMatch(each -> each.id().value().equals(id.value()))) {
                found.add(new Defect(Owner.resolver(resolver.id().value()), noDatasource(id, datasources)));
            }
        }
    }

    static Fault noDatasource(Text id, List<Datasource> datasources) {
        return Fault.at(id.location(), ErrorCode.INVALID_DEFINITION, "there is no datasource \"" + id + "\"")
                .withHint(Suggestions.hint(
                        id.value(),
                        datasources.stream().map(each -> each.id().value()).toList()));
    }

    private void check(Dataset dataset, Calendars calendars) {
        Owner owner = Owner.dataset(dataset.id().value(), dataset.version());
        String subject = "dataset \"" + dataset.id() + "\"";
        declare(owner, "version " + dataset.version() + " of " + subject, dataset.id());
        Text calendarId = dataset.calendarId();
        if (calendarId != null && calendars.withId(calendarId.value()).isEmpty()) {
            report(
                    owner,
                    calendarId,
                    subject + " names the calendar \"" + calendarId + "\", which is missing or faulty",
                    Suggestions.hint(calendarId.value(), calendars.ids()));
        }
        if (dataset.resolverId() != null) {
            requireResolver(owner, subject, dataset.resolverId());
        }
    }

    private void check(Project project) {
        Owner owner = Owner.project(project.id().value());
        String subject = "project \"" + project.id() + "\"";
        declare(owner, subject, project.id());
        project.resolverOverrides().forEach((datasetId, resolverId) -> {
            if (!names.datasets().contains(datasetId)) {
                report(
                        owner,
                        resolverId,
                        subject + " overrides the resolver of \"" + datasetId + "\", which is not a dataset",
                        Suggestions.hint(datasetId, names.datasets()));
            }
            requireResolver(owner, subject, resolverId);
        });
    }

    private void check(List<Resolver> resolvers) {
        Text firstDefault = null;
        for (Resolver resolver : resolvers) {
            Owner owner = Owner.resolver(resolver.id().value());
            String subject = "resolver \"" + resolver.id() + "\"";
            declare(owner, subject, resolver.id());
            if (resolver.isDefault() && firstDefault == null) {
                firstDefault = resolver.id();
            } else if (resolver.isDefault() && firstDefault != null) {
                report(
                        owner,
                        resolver.id(),
                        subject + " is the default, but so is \"" + firstDefault + "\" at " + firstDefault.location(),
                        "Keep is_default: true on one resolver only.");
            }
        }
    }

    /** SQL matches names in any case, so registered names must differ in more than that. */
    private void checkRegistrations(List<Project> projects) {
        Map<String, Map.Entry<Owner, Text>> claims = new HashMap<>();
        for (Project project : projects) {
            Owner owner = Owner.project(project.id().value());
            for (Operation operation : project.operations()) {
                if (operation instanceof Output output && output.registerAs() != null) {
                    Text name = output.registerAs();
                    String subject = "project \"" + project.id() + "\" registers \"" + name + "\", which ";
                    if (!ID.matcher(name.value()).matches()) {
                        report(owner, name, subject + "is not allowed as a name", ID_RULE);
                    }
                    names.datasets().stream()
                            .filter(name.value()::equalsIgnoreCase)
                            .forEach(declaredId -> List.of(owner, Owner.dataset(declaredId, null))
                                    .forEach(each -> report(
                                            each,
                                            name,
                                            subject + "is the id of a declared dataset",
                                            "Declared and registered datasets share one namespace.")));
                    Map.Entry<Owner, Text> earlier =
                            claims.putIfAbsent(Column.key(name.value()), Map.entry(owner, name));
                    if (earlier != null) {
                        String message =
                                subject + "project \"" + earlier.getKey().id() + "\" already does at "
                                        + earlier.getValue().location();
                        List.of(owner, earlier.getKey())
                                .forEach(each ->
                                        report(each, name, message, "A name belongs to one output of one project."));
                    }
                }
            }
        }
    }

    private void declare(Owner owner, String subject, Text id) {
        if (!ID.matcher(id.value()).matches()) {
            report(owner, id, subject + " has an id that is not allowed", ID_RULE);
        }
        Location earlier = declared.putIfAbsent(owner, id.location());
        if (earlier != null) {
            report(owner, id, subject + " is already defined at " + earlier, "");
        }
    }

    private void requireResolver(Owner owner, String subject, Text resolverId) {
        if (!names.resolvers().contains(resolverId.value())) {
            report(
                    owner,
                    resolverId,
                    subject + " names the resolver \"" + resolverId + "\", which is not defined",
                    Suggestions.hint(resolverId.value(), names.resolvers()));
        }
    }

    private void report(Owner owner, Text at, String message, String hint) {
        found.add(new Defect(
                owner,
                Fault.at(at.location(), ErrorCode.INVALID_DEFINITION, message).withHint(hint)));
    }
}
