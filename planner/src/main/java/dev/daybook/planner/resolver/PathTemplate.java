package dev.daybook.planner.resolver;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.period.Calendar;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.period.PeriodLevel;
import dev.daybook.planner.period.PeriodScheme;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in the <code>{{tokens}}</code> of a resolver's path or an output's destination. */
public final class PathTemplate {
    /** The tokens that only a run with a period can fill. */
    public static final List<String> PERIOD_TOKENS = List.of("period", "year", "month");

    private static final Pattern TOKEN = Pattern.compile("\\{\\{([^{}]*)}}");

    private PathTemplate() {}

    /** The period's identifier, and the year and two-digit month of its first day. */
    public static Map<String, String> periodTokens(Period period) {
        return ImmutableMap.of(
                "period", period.identifier(),
                "year", Strings.padStart(Integer.toString(period.start().getYear()), 4, '0'),
                "month", Strings.padStart(Integer.toString(period.start().getMonthValue()), 2, '0'));
    }

    static List<String> tokensIn(String template) {
        return TOKEN.matcher(template)
                .results()
                .map(token -> token.group(1).strip())
                .toList();
    }

    /** Whether a template's tokens tell apart all the periods of a level. A year alone does not name a month. */
    static boolean identifiesPeriod(String template, PeriodLevel level) {
        List<String> tokens = tokensIn(template);
        return tokens.contains("period")
                || (tokens.contains("year") && (level == PeriodLevel.YEAR || tokens.contains("month")));
    }

    /** Whether a template would give a quarter or a year the path of the month that it starts with. */
    public static boolean namesOnlyFirstMonth(String template, Period period) {
        List<String> tokens = tokensIn(template);
        return period.level() != PeriodLevel.MONTH && tokens.contains("month") && !tokens.contains("period");
    }

    /** The period of a level that has these values for some of its tokens: the reverse of {@link #periodTokens}. */
    public static Optional<Period> periodOf(Map<String, String> tokens, PeriodScheme scheme) {
        String identifier = tokens.get("period");
        Optional<Period> named = identifier != null
                ? scheme.named(identifier)
                : Calendar.GREGORIAN
                        .find(tokens.get("year") + (tokens.containsKey("month") ? "-" + tokens.get("month") : ""))
                        .flatMap(stretch -> scheme.containing(stretch.lastDay()));
        return named.filter(period -> hasTokens(period, tokens));
    }

    public static boolean hasTokens(Period period, Map<String, String> tokens) {
        return periodTokens(period).entrySet().containsAll(tokens.entrySet());
    }

    /** The site's text with each token replaced by its value. Every token that has none is a fault. */
    public static String expand(Site site, Map<String, String> values) {
        Faults faults = new Faults();
        String template = site.text().value();
        String path = TOKEN.matcher(template).replaceAll(token -> {
            String name = token.group(1).strip();
            String value = values.get(name);
            if (value == null) {
                faults.add(unfilled(site, name, token.start(), token.end(), values.keySet()));
            }
            return value == null ? "" : Matcher.quoteReplacement(value);
        });
        // Single braces would otherwise become part of a file's name, and every period would share that file.
        if (CharMatcher.anyOf("{}").matchesAnyOf(TOKEN.matcher(template).replaceAll(""))) {
            faults.add(site.fault(ErrorCode.INVALID_DEFINITION, "has a brace that is not part of a token")
                    .withHint("A token has two braces on each side, as in {{period}}."));
        }
        faults.throwIfAny();
        return path;
    }

    private static Fault unfilled(Site site, String name, int start, int end, Set<String> filled) {
        if (PERIOD_TOKENS.contains(name)) {
            return site.fault(ErrorCode.INVALID_PERIOD, "uses {{" + name + "}}, but the run has no period", start, end)
                    .withHint("Give one, as in --period 2026-01.");
        }
        Set<String> known = new TreeSet<>(filled);
        known.addAll(PERIOD_TOKENS);
        return site.fault(ErrorCode.INVALID_DEFINITION, "uses the unknown token {{" + name + "}}", start, end)
                .withHint(Suggestions.hint(name, known));
    }
}
