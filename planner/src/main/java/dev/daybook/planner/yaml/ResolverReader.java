package dev.daybook.planner.yaml;

import dev.daybook.planner.definition.Resolver;
import dev.daybook.planner.definition.ResolverRule;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.resolver.Resolution;
import dev.daybook.planner.resolver.RuleCondition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a {@code resolver} document. */
final class ResolverReader {
    private static final List<String> KEYS = List.of("id", "is_default", "description", "rules");
    private static final List<String> RULE_KEYS = List.of("when", "path", "options", "datasource_id", "table");

    private ResolverReader() {}

    /** Faults inside the rules go to a report of their own, since they concern only this resolver's users. */
    static Resolver read(Value document, Report rulesReport) {
        Fields fields = document.fields(KEYS);
        fields.description();
        return new Resolver(
                fields.required("id").text(),
                fields.flag("is_default", false),
                fields.required("rules").reportingTo(rulesReport).nonEmptyList().stream()
                        .flatMap(entry -> rule(entry).stream())
                        .toList());
    }

    private static Optional<ResolverRule> rule(Value entry) {
        Fields fields = entry.fields(RULE_KEYS);
        Report report = entry.report();
        Text when = fields.condition("when");
        if (when != null) {
            report.check(() -> RuleCondition.check(report.site(when)));
        }
        if (fields.optional("datasource_id").isPresent()
                || fields.optional("table").isPresent()) {
            return tableRule(when, fields);
        }
        Text path = fields.required("path").text();
        report.check(() -> Resolution.checkPath(report.site(path)));
        return Optional.of(new ResolverRule(when, null, path, fields.options()));
    }

    private static Optional<ResolverRule> tableRule(@Nullable Text when, Fields fields) {
        Stream.of("path", "options")
                .flatMap(key -> fields.optional(key).stream())
                .forEach(value -> value.reject(
                        "has \"" + value.key() + "\" in a rule for a table", "A rule names either files or a table."));
        Text datasourceId = fields.required("datasource_id").text();
        Text table = fields.required("table").text();
        fields.report().check(() -> Resolution.checkTable(fields.report().site(table)));
        return datasourceId.value().isEmpty()
                ? Optional.empty()
                : Optional.of(new ResolverRule(when, datasourceId, table, Map.of()));
    }
}
