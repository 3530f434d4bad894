package dev.daybook.planner.yaml;

import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.Datasource;
import dev.daybook.planner.definition.Defect;
import dev.daybook.planner.definition.Document;
import dev.daybook.planner.definition.Owner;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Resolver;
import dev.daybook.planner.definition.Scenario;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** Gathers the definitions of documents, and gives each fault to the definition that it spoils. */
final class Definitions {
    private static final String SEPARATE = "A document has one top-level key, and a line of --- separates documents.";

    private final List<Dataset> datasets = new ArrayList<>();
    private final List<Project> projects = new ArrayList<>();
    private final List<Resolver> resolvers = new ArrayList<>();
    private final List<Datasource> datasources = new ArrayList<>();
    private final CalendarReader calendars = new CalendarReader();
    private final List<Document> documents = new ArrayList<>();
    private final List<Scenario> scenarios = new ArrayList<>();
    private final List<Defect> defects = new ArrayList<>();

    void add(YamlFile file) {
        for (Node document : file.documents()) {
            addDocument(file.name(), document);
            if (document instanceof MappingNode mapping
                    && mapping.getValue().size() == 1
                    && mapping.getValue().get(0).getKeyNode() instanceof ScalarNode key) {
                Value definition =
                        Value.of(key.getValue(), mapping.getValue().get(0).getValueNode(), new Report(file.name(), ""));
                documents.add(file.excerpt(
                        document, key.getValue(), definition.peek("id").text().value()));
            }
        }
        if (file.fault() != null) {
            addUnowned(file.fault());
        }
    }

    void addUnowned(Fault fault) {
        defects.add(new Defect(Owner.UNKNOWN, fault));
    }

    Workspace toWorkspace() {
        return new Workspace(datasets, projects, resolvers, datasources, calendars.calendars(), defects)
                .withDocuments(documents)
                .withScenarios(scenarios);
    }

    private void addDocument(String file, Node document) {
        Report report = new Report(file, "the document");
        Set<Owner> owners = new LinkedHashSet<>();
        if (document instanceof MappingNode mapping) {
            for (NodeTuple entry : mapping.getValue()) {
                String key = entry.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "";
                Location location = report.locationOf(entry.getKeyNode());
                Optional<DocumentKind> kind = DocumentKind.meantBy(key);
                if (!DocumentKind.keys().contains(key)) {
                    String hint = Suggestions.hint(key, DocumentKind.keys());
                    report.note(location, "has the unknown top-level key \"" + key + "\"", hint);
                } else if (!owners.isEmpty()) {
                    report.note(location, "has a second top-level key, \"" + key + "\"", SEPARATE);
                }
                kind.ifPresent(meant -> owners.add(addDefinition(meant, entry.getValueNode(), file)));
            }
        } else if (!Value.of("", document, report).isEmpty()) {
            report.note(report.locationOf(document), "does not start with a key such as \"dataset\"", SEPARATE);
        }
        // A stray top-level key may be a resolver's is_default, which could concern any dataset.
        if (owners.isEmpty() || owners.stream().anyMatch(owner -> owner.kind() == Owner.Kind.RESOLVER)) {
            owners.add(Owner.UNKNOWN);
        }
        owners.forEach(owner -> blame(owner, report));
    }

    private Owner addDefinition(DocumentKind kind, Node node, String file) {
        String id = Value.of(kind.key(), node, new Report(file, ""))
                .peek("id")
                .text()
                .value();
        Report report = new Report(file, id.isEmpty() ? "the " + kind.key() : kind.key() + " \"" + id + "\"");
        Value value = Value.of(kind.key(), node, report);
        Owner owner = switch (kind) {
            case DATASET -> addDataset(id, value);
            case PROJECT -> {
                ProjectReader.read(value).ifPresent(projects::add);
                yield Owner.project(id);
            }
            case RESOLVER -> addResolver(id, value, new Report(file, "resolver \"" + id + "\""));
            case DATASOURCE -> {
                datasources.add(DatasourceReader.read(value));
                yield Owner.datasource(id);
            }
            // A calendar bears on what any period means.
            case CALENDAR -> {
                calendars.read(value);
                yield Owner.UNKNOWN;
            }
            case SCENARIO -> {
                scenarios.add(ScenarioReader.read(value));
                yield new Owner(Owner.Kind.SCENARIO, "", null);
            }
        };
        Owner blamed = id.isEmpty() && kind != DocumentKind.SCENARIO ? Owner.UNKNOWN : owner;
        blame(blamed, report);
        return blamed;
    }

    private Owner addDataset(String id, Value value) {
        Optional<Dataset> dataset = DatasetReader.read(value);
        dataset.ifPresent(datasets::add);
        return Owner.dataset(id, dataset.map(Dataset::version).orElse(null));
    }

    private Owner addResolver(String id, Value value, Report rulesReport) {
        Resolver resolver = ResolverReader.read(value, rulesReport);
        // A fault outside the rules may hide that this is the default, and datasets would be read from elsewhere.
        blame(Owner.UNKNOWN, value.report());
        if (!id.isEmpty()) {
            resolvers.add(resolver);
        }
        blame(id.isEmpty() ? Owner.UNKNOWN : Owner.resolver(id), rulesReport);
        return Owner.resolver(id);
    }

    private void blame(Owner owner, Report report) {
        report.faults().forEach(fault -> defects.add(new Defect(owner, fault)));
    }
}
