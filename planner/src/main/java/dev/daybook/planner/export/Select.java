package dev.daybook.planner.export;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.errorprone.annotations.FormatMethod;
import dev.daybook.planner.error.Fault;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT in the making. Exact arithmetic and its checks use an operand several times, which nesting would multiply.
 * So each part is set aside behind a marker, and those used more than once become columns of subqueries.
 */
final class Select {
    /** A failure's number is its operation times this, plus its place, so that the least is the one to report. */
    static final int FAILURES_OF_AN_OPERATION = 100_000;

    private static final Pattern MARKER = Pattern.compile("\0(\\d+)\0");
    private static final int LONGEST_INLINE = 200_000;

    private final ScriptWriter script;
    private final Relation input;
    private final List<String> parts = new ArrayList<>();
    private final Map<String, String> markers = new HashMap<>();
    private final Map<Integer, Fault> faults = new LinkedHashMap<>();
    private final Map<Integer, String> details = new LinkedHashMap<>();

    Select(ScriptWriter script, Relation input) {
        this.script = script;
        this.input = input;
    }

    ScriptWriter script() {
        return script;
    }

    SqlTarget target() {
        return script.target();
    }

    Relation input() {
        return input;
    }

    /** Sets an expression aside, and returns what stands for it. */
    @FormatMethod
    String let(String format, Object... arguments) {
        return markers.computeIfAbsent(String.format(Locale.ROOT, format, arguments), sql -> {
            parts.add(sql);
            return "\0" + (parts.size() - 1) + "\0";
        });
    }

    /** A failure on the rows that meet a condition. {@code detail} is SQL for the end of the fault's message. */
    String failure(String condition, Fault begun, String detail) {
        int number = begun.operation() * FAILURES_OF_AN_OPERATION + faults.size();
        faults.put(number, begun);
        details.put(number, detail);
        return let("CASE WHEN %s THEN %s END", condition, number);
    }

    /** The failure to report among those of some terms, or null if none can fail. */
    @Nullable
    String earliest(List<Term> terms) {
        List<String> failures = terms.stream()
                .flatMap(term -> Stream.ofNullable(term.failure()))
                .distinct()
                .toList();
        return failures.size() > 1 ? let("LEAST(%s)", Relation.list(failures)) : Iterables.getFirst(failures, null);
    }

    /** The first of some failures that occurs. There is at least one. */
    String first(List<String> failures) {
        return failures.size() == 1 ? failures.get(0) : let("COALESCE(%s)", Relation.list(failures));
    }

    /** Finds the first row that fails the earliest operation. */
    Script.Check check(String failure) {
        StringBuilder detail = new StringBuilder("CASE " + failure);
        details.forEach((number, sql) -> detail.append(" WHEN " + number + " THEN " + sql));
        List<Object> order = Relation.both(
                List.of("%1$s - %1$s %% %2$s NULLS LAST".formatted(failure, FAILURES_OF_AN_OPERATION)), input.order());
        // The filter stays above the limit: pushed down, it would have every part written out in it.
        String least = query(
                List.of(failure + " AS failure", detail + " END AS detail"),
                "\nORDER BY " + Relation.list(order) + " LIMIT 1");
        return new Script.Check(
                script.tree(),
                "SELECT failure, detail FROM (" + least + ") AS checked WHERE failure IS NOT NULL",
                ImmutableMap.copyOf(faults));
    }

    /** An expression with all of its parts written out, as the condition of a join must be. */
    String inline(String sql) {
        String whole = MARKER.matcher(sql)
                .replaceAll(marker -> Matcher.quoteReplacement("(" + inline(parts.get(number(marker))) + ")"));
        if (whole.length() > LONGEST_INLINE) {
            throw script.refusal(null, "so long a join condition");
        }
        return whole;
    }

    /** {@code clauses} follow the FROM. */
    String query(List<String> items, String clauses) {
        String head = "SELECT " + String.join(",\n  ", items);
        int[] uses = new int[parts.size()];
        references(head + clauses).forEach(part -> uses[part]++);
        for (int part = parts.size() - 1; part >= 0; part--) {
            if (uses[part] > 0) {
                references(parts.get(part)).forEach(inner -> uses[inner]++);
            }
        }
        String[] written = new String[parts.size()];
        int[] depths = new int[parts.size()];
        ListMultimap<Integer, String> layers =
                MultimapBuilder.treeKeys().arrayListValues().build();
        for (int part = 0; part < parts.size(); part++) {
            if (uses[part] > 0) {
                String sql = resolved(parts.get(part), written);
                depths[part] = references(parts.get(part))
                        .map(inner -> depths[inner])
                        .max()
                        .orElse(0);
                written[part] = uses[part] == 1 ? "(" + sql + ")" : script.freshName("part");
                if (uses[part] > 1) {
                    layers.put(++depths[part], sql + " AS " + written[part]);
                }
            }
        }
        String from = input.from();
        for (Collection<String> layer : layers.asMap().values()) {
            from = "(SELECT *,\n  " + String.join(",\n  ", layer) + "\nFROM " + from + ") AS layer";
        }
        return resolved(head, written) + "\nFROM " + from + resolved(clauses, written);
    }

    private static IntStream references(String sql) {
        return MARKER.matcher(sql).results().mapToInt(Select::number);
    }

    private static String resolved(String sql, String[] written) {
        return MARKER.matcher(sql).replaceAll(marker -> Matcher.quoteReplacement(written[number(marker)]));
    }

    private static int number(MatchResult marker) {
        return Integer.parseInt(marker.group(1));
    }
}
