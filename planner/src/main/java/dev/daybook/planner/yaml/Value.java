package dev.daybook.planner.yaml;

import com.google.common.collect.Maps;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.error.Text;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * A YAML node under a key, read as whatever type the key calls for. A value that is not of that type is reported, and
 * read as a stand-in: empty text, an empty list, or the given fallback.
 *
 * @param node null for a value whose fault has been reported already, such as a missing one
 */
record Value(String key, @Nullable Node node, Location location, Report report) {
    private static final Set<String> NULL_WORDS = Set.of("null", "Null", "NULL");
    private static final Set<String> TRUE_WORDS = Set.of("true", "yes", "on");
    private static final Set<String> FALSE_WORDS = Set.of("false", "no", "off");
    private static final Pattern DIGITS = Pattern.compile("[0-9]{1,10}");

    static Value of(String key, Node node, Report report) {
        return new Value(key, node, report.locationOf(node), report);
    }

    Value reportingTo(Report other) {
        return new Value(key, node, location, other);
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    /** Whether nothing follows the key. The word {@code null} is text, since it may be SQL or a name. */
    boolean isEmpty() {
        return node instanceof ScalarNode scalar
                && scalar.isPlain()
                && scalar.getProperty(BoundedComposer.TAGGED) == null
                && (scalar.getValue().isEmpty() || scalar.getValue().equals("~"));
    }

    /** The scalar exactly as written, which may be blank; empty when it is no scalar. */
    Optional<String> raw() {
        if (node instanceof ScalarNode scalar && scalar.getProperty(BoundedComposer.TAGGED) == null) {
            return Optional.of(scalar.getValue());
        }
        if (node instanceof ScalarNode) {
            reject("starts \"" + key + "\" with !, which YAML takes for a tag", "Write NOT for a negation.");
        } else if (node != null) {
            reject(
                    "needs a single value for \"" + key + "\", not " + shape(),
                    isToken() ? SyntaxFaults.QUOTE_TOKENS : "");
        }
        return Optional.empty();
    }

    Text text() {
        return nonBlank("Give it one, or remove the key.");
    }

    /** SQL, in which an unquoted {@code null} is SQL's NULL. */
    Text expression() {
        Text text = nonBlank("Write NULL for no value, or \"''\" for empty text.");
        return isNullWord() ? new Text(key, "NULL", location) : text;
    }

    /** A blank condition is never taken to mean every row: it may be a half-finished edit of a delete. */
    Text condition() {
        String hint = "Write a condition; TRUE holds for every row.";
        if (isNullWord()) {
            reject("has no value for \"" + key + "\"", hint);
        }
        Text text = nonBlank(hint);
        return text.value().isEmpty() ? new Text(key, "FALSE", location) : text;
    }

    boolean flag() {
        Text text = text();
        String word = text.value().toLowerCase(Locale.ROOT);
        if (!word.isEmpty() && !TRUE_WORDS.contains(word) && !FALSE_WORDS.contains(word)) {
            report.reject(text, "needs true or false for \"" + key + "\"", "");
        }
        return TRUE_WORDS.contains(word);
    }

    /** A whole number in a range, or empty after a fault. */
    Optional<Integer> number(int least, int most) {
        Text text = text();
        long number = DIGITS.matcher(text.value()).matches() ? Long.parseLong(text.value()) : -1;
        if (number >= least && number <= most) {
            return Optional.of((int) number);
        }
        if (!text.value().isEmpty()) {
            String range = "from " + least + (most == Integer.MAX_VALUE ? " up" : " to " + most);
            report.reject(text, "needs a whole number " + range + " for \"" + key + "\"", "");
        }
        return Optional.empty();
    }

    /** One of some words, in any case; empty after a fault. */
    Optional<String> word(Collection<String> words) {
        Text text = text();
        Optional<String> word =
                words.stream().filter(text.value()::equalsIgnoreCase).findFirst();
        if (word.isEmpty() && !text.value().isEmpty()) {
            report.reject(text, "has the unknown " + key + " \"" + text + "\"", Suggestions.hint(text.value(), words));
        }
        return word;
    }

    /** The constant whose name this is, in any case; empty after a fault. */
    <E extends Enum<E>> Optional<E> choice(Collection<E> constants) {
        Map<String, E> byWord =
                Maps.uniqueIndex(constants, constant -> constant.name().toLowerCase(Locale.ROOT));
        return word(byWord.keySet()).map(byWord::get);
    }

    /** The entries of a list. A lone scalar is a list of one, so that {@code group_by: account} reads as meant. */
    List<Value> list() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(entry -> of(key, entry, report))
                    .toList();
        }
        if (isMapping()) {
            reject("needs a list for \"" + key + "\", not a mapping", "Start each entry with a dash.");
        }
        return node instanceof ScalarNode && !isEmpty() ? List.of(this) : List.of();
    }

    List<Value> nonEmptyList() {
        if (isEmpty()
                || (node instanceof SequenceNode sequence && sequence.getValue().isEmpty())) {
            reject("has nothing under \"" + key + "\"", "");
        }
        return list();
    }

    /** The entries, or none if there are more than {@code limit}. */
    List<Value> atMost(int limit, List<Value> entries) {
        if (entries.size() <= limit) {
            return entries;
        }
        String predicate = String.format(Locale.ROOT, "has %,d %s; the limit is %,d", entries.size(), key, limit);
        report.reject(report.site(new Text(key, "", location)).fault(ErrorCode.LIMIT_EXCEEDED, predicate));
        return List.of();
    }

    /** A mapping whose keys are all among {@code known}. */
    Fields fields(List<String> known) {
        return Fields.of(this, known);
    }

    /** A mapping whose keys are the user's own. */
    <T> Map<String, T> map(Function<Value, T> reader) {
        Map<String, T> map = new LinkedHashMap<>();
        Fields.entries(this, List.of()).forEach((name, value) -> map.put(name, reader.apply(value)));
        return map;
    }

    /** Options are passed on as written, since a space or a tab can be a delimiter. */
    Map<String, String> options() {
        return map(value -> value.isEmpty() ? value.text().value() : value.raw().orElse(""));
    }

    /** The value under a key of this mapping, with no fault reported here or in reading it. */
    Value peek(String name) {
        Map<String, Value> entries = Fields.entries(reportingTo(report.discarded()), List.of(name));
        Value found = entries.get(Suggestions.nearest(name, entries.keySet()).orElse(name));
        return found == null ? new Value(name, null, location, report.discarded()) : found;
    }

    void reject(String predicate, String hint) {
        report.reject(location, predicate, hint);
    }

    String shape() {
        return isMapping() ? "a mapping" : node instanceof SequenceNode ? "a list" : "a single value";
    }

    private Text nonBlank(String hint) {
        Optional<String> value = raw().map(written -> isEmpty() ? "" : written.strip());
        if (value.filter(String::isEmpty).isPresent()) {
            reject("has no value for \"" + key + "\"", hint);
        }
        return new Text(key, value.orElse(""), location);
    }

    boolean isNullWord() {
        return node instanceof ScalarNode scalar && scalar.isPlain() && NULL_WORDS.contains(scalar.getValue());
    }

    private boolean isToken() {
        return node instanceof MappingNode mapping
                && mapping.getValue().stream().anyMatch(entry -> entry.getKeyNode() instanceof MappingNode);
    }
}
