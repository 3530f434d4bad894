package dev.daybook.planner.yaml;

import dev.daybook.planner.definition.Resolver;
import dev.daybook.planner.definition.ResolverRule;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.resolver.Resolution;
import dev.daybook.planner.resolver.RuleCondition;
import java.util.List;
import java.util.Optional;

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
        if (fields.refuseUnsupported("datasource_id") || fields.refuseUnsupported("table")) {
            return Optional.empty();
        }
        Text path = fields.required("path").text();
        report.check(() -> Resolution.checkPath(report.site(path)));
        return Optional.of(new ResolverRule(when, path, fields.options()));
    }
}
