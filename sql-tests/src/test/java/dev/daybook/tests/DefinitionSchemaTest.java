package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.daybook.planner.yaml.WorkspaceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the JSON Schema that editors use in step with the YAML reader. */
class DefinitionSchemaTest {
    private static final String FILE = "docs/daybook.schema.json";
    private static final String STRANGER = "zzzzzz";
    private static final String AVAILABLE = "Available: ";
    private static final ObjectMapper JSON = new ObjectMapper();

    private final JsonNode schema = JSON.readTree(Checkout.ROOT.resolve(FILE).toFile());
    private final Schema validator =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(schema);
    private final Set<String> differences = new LinkedHashSet<>();

    @TempDir
    Path root;

    DefinitionSchemaTest() throws IOException {}

    @Test
    void hasTheKeysAndWordsThatTheReaderAccepts() throws IOException {
        compare(schema, "", UnaryOperator.identity());

        assertThat(differences)
                .withFailMessage(() -> "Edit " + FILE + ":\n" + String.join("\n", differences))
                .isEmpty();
    }

    /** Puts an unknown key, and then an unknown word, at a place in a document: the reader lists what it knows there. */
    private void compare(JsonNode node, String place, UnaryOperator<Object> document) throws IOException {
        List<JsonNode> forms = forms(node);
        boolean isList = forms.stream().anyMatch(form -> form.has("items"));
        List<JsonNode> objects =
                forms.stream().filter(form -> form.has("properties")).toList();
        Set<String> types = new TreeSet<>();
        for (JsonNode object : objects) {
            Map<String, Object> given = new LinkedHashMap<>();
            JsonNode type = object.at("/properties/type/const");
            // These keys tell the reader which kind of mapping it has.
            object.path("required")
                    .forEach(key -> given.put(
                            key.asText(), key.asText().equals("type") && type.isTextual() ? type.asText() : "x"));
            String here = place + (type.isTextual() ? "(" + type.asText() + ")" : "");
            Set<String> keys = ImmutableSet.copyOf(object.get("properties").fieldNames());
            note(here, "properties", keys, known(document.apply(with(given, STRANGER, "x")), "key"));
            for (String key : keys) {
                if (key.equals("type") && type.isTextual()) {
                    types.add(type.asText());
                } else {
                    compare(
                            object.get("properties").get(key),
                            here + "/" + key,
                            value -> document.apply(with(given, key, value)));
                }
            }
        }
        if (!types.isEmpty()) {
            note(place, "anyOf", types, known(document.apply(Map.of("type", STRANGER)), ""));
        }
        for (JsonNode form : forms) {
            if (form.has("items")) {
                compare(form.get("items"), place, value -> document.apply(List.of(value)));
            }
        }
        if (objects.isEmpty() && !isList) {
            Set<String> words = new TreeSet<>();
            forms.forEach(form -> form.path("enum").forEach(word -> words.add(word.asText())));
            note(place, "enum", words, known(document.apply(STRANGER), ""));
            note(place, "properties", Set.of(), known(document.apply(Map.of(STRANGER, "x")), "key"));
        }
    }

    private static Map<String, Object> with(Map<String, Object> map, String key, Object value) {
        Map<String, Object> longer = new LinkedHashMap<>(map);
        longer.put(key, value);
        return longer;
    }

    /** A schema and its alternatives, with references followed. */
    private List<JsonNode> forms(JsonNode node) {
        if (node.has("$ref")) {
            return forms(schema.at(node.get("$ref").asText().substring(1)));
        }
        List<JsonNode> forms = new ArrayList<>(List.of(node));
        Iterables.concat(node.path("allOf"), node.path("anyOf")).forEach(part -> forms.addAll(forms(part)));
        return forms;
    }

    private Set<String> known(Object document, String noun) throws IOException {
        // The first document makes the file Daybook's, whatever the second one's key.
        Files.writeString(
                root.resolve("probe.yaml"),
                "dataset: {id: d, temporal_mode: snapshot}\n---\n" + JSON.writeValueAsString(document));
        Pattern complaint = Pattern.compile("has the unknown .*" + noun + " \"" + STRANGER);
        return WorkspaceReader.read(root).faults().stream()
                .filter(fault -> complaint.matcher(fault.message()).find()
                        && fault.hint().startsWith(AVAILABLE))
                .flatMap(fault -> Splitter.on(", ").splitToStream(fault.hint().substring(AVAILABLE.length())))
                .collect(Collectors.toSet());
    }

    private void note(String place, String keyword, Set<String> inSchema, Set<String> inReader) {
        Sets.difference(inReader, inSchema)
                .forEach(name -> differences.add(
                        "  add \"" + name + "\" to the \"" + keyword + "\" for " + place + ": the reader accepts it"));
        Sets.difference(inSchema, inReader)
                .forEach(name -> differences.add("  remove \"" + name + "\" from the \"" + keyword + "\" for " + place
                        + ": the reader refuses it"));
    }

    private List<String> complaints(String yaml) throws IOException {
        return new YAMLMapper()
                .readerFor(JsonNode.class).<JsonNode>readValues(yaml).readAll().stream()
                        .flatMap(document -> validator.validate(document).stream())
                        .map(Object::toString)
                        .toList();
    }

    @Test
    void acceptsTheExamplesAndTheManual() throws IOException {
        List<String> texts = new ArrayList<>();
        try (Stream<Path> examples = Files.walk(Checkout.ROOT.resolve("examples"));
                Stream<Path> docs = Files.list(Checkout.ROOT.resolve("docs"))) {
            for (Path file : Stream.concat(examples, docs).toList()) {
                if (file.toString().endsWith(".yaml")) {
                    texts.add(Files.readString(file));
                } else if (file.toString().endsWith(".md")) {
                    texts.addAll(Checkout.matches(
                            file.toString(),
                            "(?s)```yaml\n((?:dataset|project|resolver|datasource|calendar|scenario):.*?)```"));
                }
            }
        }

        assertThat(texts)
                .hasSizeGreaterThan(8)
                .allSatisfy(text -> assertThat(complaints(text)).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dataset: {id: a}",
                "dataset: {id: a, temporal_mode: monthly}",
                "resolver: {id: a, rules: [{table: t}]}",
                "project: {id: a, input: {dataset_id: b}, operations: [{type: delete, assignments: []}]}"
            })
    void refusesMistakes(String yaml) throws IOException {
        assertThat(complaints(yaml)).isNotEmpty();
    }

    @Test
    void initSetsUpTheEditorAndKeepsItsSettings() {
        TestWorkspace fresh = new TestWorkspace(root.resolve("fresh"));
        TestWorkspace used = new TestWorkspace(root.resolve("used")).write(".vscode/settings.json", "{}");
        fresh.command("init").success();
        used.command("init").success();

        assertThat(fresh.path("daybook.schema.json")).hasSameBinaryContentAs(Checkout.ROOT.resolve(FILE));
        assertThat(fresh.text(".vscode/settings.json")).contains("daybook.schema.json");
        assertThat(used.text(".vscode/settings.json")).isEqualTo("{}");
    }
}
