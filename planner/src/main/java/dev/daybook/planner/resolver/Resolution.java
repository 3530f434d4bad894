package dev.daybook.planner.resolver;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.daybook.planner.definition.Dataset;
import dev.daybook.planner.definition.Datasource;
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
import dev.daybook.planner.period.Calendar;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.period.PeriodScheme;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Applies a dataset's resolver to the periods of a run. It looks at no files. */
public final class Resolution {
    private static final Map<String, String> OPEN_PERIOD_TOKENS =
            Maps.toMap(PathTemplate.PERIOD_TOKENS, name -> "{{" + name + "}}");

    private final Workspace workspace;
    private final Dataset dataset;
    private final Resolver resolver;
    private final PeriodScheme scheme;
    /** The rules that can match this dataset in some period, in order. */
    private final List<Candidate> candidates = new ArrayList<>();

    private record Candidate(ResolverRule rule, @Nullable RuleCondition when) {}

    private Resolution(Workspace workspace, Dataset dataset, Resolver resolver, PeriodScheme scheme) {
        this.workspace = workspace;
        this.dataset = dataset;
        this.resolver = resolver;
        this.scheme = scheme;
        for (ResolverRule rule : resolver.rules()) {
            RuleCondition when = rule.when() == null ? null : RuleCondition.of(site(rule.when()), dataset);
            if (when != null && when.dependsOnPeriod()) {
                candidates.add(new Candidate(rule, when));
            } else if (when == null || when.holds(null)) {
                candidates.add(new Candidate(rule, null));
                break;
            }
        }
    }

    /**
     * One location for each period, or a single one when there are no periods.
     *
     * @param periods the dataset's periods in the run; for a snapshot or bitemporal dataset, the run's period alone
     */
    public static List<SourceLocation> locate(
            Workspace workspace, Project project, Dataset dataset, List<Period> periods) {
        PeriodScheme scheme = workspace.periodScheme(dataset, Iterables.getFirst(periods, null));
        Optional<Resolution> resolution = workspace
                .resolver(project, dataset)
                .map(resolver -> new Resolution(workspace, dataset, resolver, scheme));
        List<@Nullable Period> wanted = periods.isEmpty() ? Collections.singletonList(null) : new ArrayList<>(periods);
        Faults faults = new Faults();
        List<SourceLocation> locations = new ArrayList<>();
        for (Period period : wanted) {
            faults.attempt(() -> resolution.isEmpty()
                            ? builtIn(dataset, period, scheme)
                            : resolution.get().locate(period))
                    .ifPresent(locations::add);
        }
        faults.throwIfAny();
        return List.copyOf(locations);
    }

    /**
     * The locations of every rule that might match in some period, each knowing in which. A snapshot or a bitemporal
     * dataset is whole in one place, so it gets today's.
     */
    public static List<SourceLocation> locateAnyPeriod(Workspace workspace, Project project, Dataset dataset) {
        PeriodScheme scheme = workspace.periodScheme(dataset, null);
        return workspace
                .resolver(project, dataset)
                .map(resolver -> new Resolution(workspace, dataset, resolver, scheme).locateAnyPeriod())
                .orElseGet(() -> List.of(builtIn(dataset, null, scheme)));
    }

    /** Throws if a rule's path has a token that no run can fill. */
    public static void checkPath(Site path) {
        PathTemplate.expand(path, tokens("", 1, OPEN_PERIOD_TOKENS));
    }

    /** Throws if a rule's table has a token other than the dataset's. */
    public static void checkTable(Site table) {
        checkPath(table);
        if (!Collections.disjoint(PathTemplate.tokensIn(table.text().value()), PathTemplate.PERIOD_TOKENS)) {
            throw table.fault(ErrorCode.INVALID_DEFINITION, "has a period token in the name of a table")
                    .withHint("Give each table a rule of its own, with a \"when\" on period_start.")
                    .toException();
        }
    }

    private static SourceLocation builtIn(Dataset dataset, @Nullable Period period, PeriodScheme scheme) {
        Site site = new Site(0, "dataset \"" + dataset.id() + "\"", dataset.id());
        return new SourceLocation(site, null, null, Map.of(), restriction(dataset, period), false, false, scheme, null);
    }

    private SourceLocation locate(@Nullable Period period) {
        ResolverRule rule = firstMatch(period).orElseThrow(() -> noRule(period));
        if (restriction(dataset, period) != null) {
            checkMonthsLineUp(rule, requireNonNull(period));
        }
        return location(rule, period, period == null ? Map.of() : PathTemplate.periodTokens(period), false, null);
    }

    private List<SourceLocation> locateAnyPeriod() {
        if (candidates.isEmpty()) {
            throw noRule(null);
        }
        if (dataset.temporalMode() != TemporalMode.PERIOD) {
            ResolverRule rule = firstMatch(
                            scheme.containing(LocalDate.now(ZoneOffset.UTC)).orElse(null))
                    .orElse(candidates.get(candidates.size() - 1).rule());
            return List.of(location(rule, null, OPEN_PERIOD_TOKENS, true, null));
        }
        boolean unconditional = candidates.get(0).when() == null;
        return candidates.stream()
                .map(Candidate::rule)
                .distinct()
                .map(rule -> location(
                        rule,
                        null,
                        OPEN_PERIOD_TOKENS,
                        true,
                        unconditional ? null : period -> firstMatch(period).equals(Optional.of(rule))))
                .toList();
    }

    private Optional<ResolverRule> firstMatch(@Nullable Period period) {
        return candidates.stream()
                .filter(candidate ->
                        candidate.when() == null || candidate.when().holds(period))
                .map(Candidate::rule)
                .findFirst();
    }

    /** Files by Gregorian month or year may hold only a part of another calendar's period. */
    private void checkMonthsLineUp(ResolverRule rule, Period period) {
        List<String> tokens = PathTemplate.tokensIn(rule.path().value());
        if (dataset.calendarId() != null
                || tokens.contains("period")
                || period.calendar().equals(Calendar.GREGORIAN)) {
            return;
        }
        boolean linesUp = tokens.contains("month")
                ? Calendar.GREGORIAN.within(period, period.level()).stream().anyMatch(period::isSameAs)
                : !tokens.contains("year")
                        || period.start().getYear() == period.lastDay().getYear();
        if (!linesUp) {
            throw site(rule.path())
                    .fault(
                            ErrorCode.INVALID_PERIOD,
                            "finds \"" + dataset.id() + "\" by year or month, but " + period + " runs from "
                                    + period.start() + " to " + period.lastDay())
                    .withHint("If its files are kept by that calendar, give the dataset \"calendar_id: "
                            + period.calendar() + "\". Otherwise name them all with a glob.")
                    .toException();
        }
    }

    private SourceLocation location(
            ResolverRule rule,
            @Nullable Period period,
            Map<String, String> periodTokens,
            boolean anyPeriod,
            @Nullable Predicate<Period> serves) {
        Site site = site(rule.path());
        String path = PathTemplate.expand(site, tokens(dataset.id().value(), dataset.version(), periodTokens));
        boolean suppliesPeriod = dataset.temporalMode() == TemporalMode.PERIOD
                && PathTemplate.identifiesPeriod(rule.path().value(), dataset.periodLevel());
        Datasource datasource = rule.datasourceId() == null ? null : workspace.datasource(rule.datasourceId());
        return new SourceLocation(
                site,
                datasource,
                path,
                rule.options(),
                restriction(dataset, period),
                suppliesPeriod,
                anyPeriod,
                scheme,
                serves);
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
