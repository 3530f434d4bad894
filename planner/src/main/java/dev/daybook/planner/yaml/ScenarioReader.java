package dev.daybook.planner.yaml;

import dev.daybook.planner.definition.Scenario;
import dev.daybook.planner.error.ErrorCode;
import java.util.List;
import java.util.stream.Stream;

/** Reads a {@code scenario} document. */
final class ScenarioReader {
    private static final List<String> KEYS =
            List.of("name", "description", "project", "period", "as_of", "given", "expect", "error", "mentions");
    private static final List<String> EXPECT_KEYS = List.of("output", "rows", "ordered");
    private static final String ACTUAL = "actual";

    private ScenarioReader() {}

    static Scenario read(Value document) {
        Fields fields = document.fields(KEYS);
        fields.description();
        if (document.isMapping()
                && fields.optional("expect").isEmpty()
                && fields.optional("error").isEmpty()) {
            document.reject("expects nothing", "Give it \"expect\" with an output's rows, or \"error\" with a code.");
        }
        if (fields.optional("error").isEmpty()) {
            fields.optional("mentions").ifPresent(value -> value.reject("has \"mentions\" without \"error\"", ""));
        }
        return new Scenario(
                fields.required("name").text(),
                fields.required("project").text(),
                fields.optional("period").map(Value::text).orElse(null),
                fields.optional("as_of").map(Value::text).orElse(null),
                fields.required("given").map(ScenarioReader::given),
                fields
                        .optional("expect")
                        .map(value -> value.isMapping() ? List.of(value) : value.nonEmptyList())
                        .orElse(List.of())
                        .stream()
                        .map(ScenarioReader::expected)
                        .toList(),
                fields.optional("error")
                        .flatMap(value -> value.word(Stream.of(ErrorCode.values())
                                .map(ErrorCode::name)
                                .toList()))
                        .map(ErrorCode::valueOf)
                        .orElse(null),
                fields.list("mentions").stream().map(Value::text).toList());
    }

    private static Scenario.Given given(Value value) {
        if (value.node() instanceof org.snakeyaml.engine.v2.nodes.ScalarNode) {
            value.word(List.of(ACTUAL));
            return new Scenario.Given(value.location(), null);
        }
        return new Scenario.Given(value.location(), rows(value));
    }

    private static Scenario.Expected expected(Value value) {
        Fields fields = value.fields(EXPECT_KEYS);
        return new Scenario.Expected(
                value.location(),
                fields.optional("output").map(Value::text).orElse(null),
                rows(fields.required("rows")),
                fields.flag("ordered", false));
    }

    private static List<Scenario.Row> rows(Value list) {
        return list.list().stream()
                .map(row -> new Scenario.Row(
                        List.copyOf(row.map(ScenarioReader::cell).values())))
                .toList();
    }

    private static Scenario.Cell cell(Value value) {
        // A blank is refused: in {amount: 1,200.00}, YAML reads the digits after the comma as a key with no value.

        String text = value.isNullWord()
                ? null
                : value.isEmpty() ? value.text().value() : value.raw().orElse("");
        return new Scenario.Cell(value.key(), text, value.location());
    }
}
