package dev.daybook.planner.resolver;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Resolver;
import dev.daybook.planner.definition.ResolverRule;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.period.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Applies a dataset's resolver to the periods of a run. It looks at no files. */
public final class Resolution {
    private static final Map<String, String> OPEN_PERIOD_TOKENS =
            Maps.toMap(PathTemplate.PERIOD_TOKENS, name -> "{{" + name + "}}");

    private final Dataset dataset;
    private final Resolver resolver;

    private Resolution(Dataset dataset, Resolver resolver) {
        this.dataset = dataset;
        this.resolver = resolver;
    }

    /**
     * One location for each period, or a single one when there are no periods.
     *
     * @param periods the dataset's periods in the run; for a snapshot or bitemporal dataset, the run's period alone
     */
    public static List<SourceLocation> locate(
            Workspace workspace, Project project, Dataset dataset, List<Period> periods) {
        Optional<Resolution> resolution =
                workspace.resolver(project, dataset).map(resolver -> new Resolution(dataset, resolver));
        List<@Nullable Period> wanted = periods.isEmpty() ? Collections.singletonList(null) : new ArrayList<>(periods);
        Faults faults = new Faults();
        List<SourceLocation> locations = new ArrayList<>();
        for (Period period : wanted) {
            faults.attempt(() -> resolution.isEmpty()
                            ? builtIn(dataset, period)
                            : resolution.get().locate(period))
                    .ifPresent(locations::add);
        }
        faults.throwIfAny();
        return List.copyOf(locations);
    }

    /** The locations of every rule that might match in some period, for validating without one. */
    public static List<SourceLocation> locateAnyPeriod(Workspace workspace, Project project, Dataset dataset) {
        return workspace
                .resolver(project, dataset)
                .map(resolver -> new Resolution(dataset, resolver).locateAnyPeriod())
                .orElseGet(() -> List.of(builtIn(dataset, null)));
    }

    /** Throws if a rule's path has a token that no run can fill. */
    public static void checkPath(Site path) {
        PathTemplate.expand(path, tokens("", 1, OPEN_PERIOD_TOKENS));
    }

    private static SourceLocation builtIn(Dataset dataset, @Nullable Period period) {
        Site site = new Site(0, "dataset \"" + dataset.id() + "\"", dataset.id());
        return new SourceLocation(site, null, Map.of(), restriction(dataset, period), false, false);
    }

    private SourceLocation locate(@Nullable Period period) {
        return location(firstRule(), period, period == null ? Map.of() : PathTemplate.periodTokens(period), false);
    }

    private List<SourceLocation> locateAnyPeriod() {
        return List.of(location(firstRule(), null, OPEN_PERIOD_TOKENS, true));
    }

    private ResolverRule firstRule() {
        ResolverRule rule = resolver.rules().stream().findFirst().orElseThrow(() -> noRule(null));
        if (rule.when() != null) {
            throw site(rule.when())
                    .fault(ErrorCode.INVALID_DEFINITION, "uses \"when\", which is not supported yet")
                    .toException();
        }
        return rule;
    }

    private SourceLocation location(
            ResolverRule rule, @Nullable Period period, Map<String, String> periodTokens, boolean anyPeriod) {
        Site site = site(rule.path());
        String path = PathTemplate.expand(site, tokens(dataset.id().value(), dataset.version(), periodTokens));
        boolean suppliesPeriod = dataset.temporalMode() == TemporalMode.PERIOD
                && PathTemplate.identifiesPeriod(rule.path().value(), dataset.periodLevel());
        return new SourceLocation(site, path, rule.options(), restriction(dataset, period), suppliesPeriod, anyPeriod);
    }

    private static Map<String, String> tokens(String datasetId, int version, Map<String, String> periodTokens) {
        Map<String, String> tokens = new HashMap<>(periodTokens);
        tokens.put("dataset_id", datasetId);
        tokens.put("dataset_version", Integer.toString(version));
        return tokens;
    }

    private static @Nullable Period restriction(Dataset dataset, @Nullable Period period) {
        return dataset.temporalMode() == TemporalMode.PERIOD ? period : null;
    }

    private Site site(Text text) {
        return new Site(0, "resolver \"" + resolver.id() + "\"", text);
    }

    private DaybookException noRule(@Nullable Period period) {
        String tried = resolver.rules().stream()
                .map(rule -> "\n  when: " + rule.when())
                .collect(joining("", "Tried:", ""));
        String wanted = "dataset \"" + dataset.id() + "\"" + (period == null ? "" : " in " + period);
        return site(resolver.id())
                .fault(ErrorCode.SOURCE_NOT_FOUND, "has no rule for " + wanted)
                .withHint(tried)
                .toException();
    }
}
