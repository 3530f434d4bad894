package dev.daybook.planner.dialect;

import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.plan.WindowColumns;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The names that an expression can see. They match without regard to case, and the first match wins. */
public record Scope(List<Entry> entries, @Nullable WindowColumns windows) {
    /** A bare name, or with an alias one that is written {@code alias.name}. */
    public record Entry(@Nullable String alias, String name, RexNode value) {}

    public Scope {
        entries = List.copyOf(entries);
    }

    /** A scope in which window functions cannot be used. */
    public Scope(List<Entry> entries) {
        this(entries, null);
    }

    /** The same names, with somewhere to collect window functions. */
    public Scope withWindows(WindowColumns collector) {
        return new Scope(entries, collector);
    }

    /** The value of a name, given as its parts. */
    Optional<RexNode> find(List<String> parts) {
        String name = parts.get(parts.size() - 1);
        for (Entry entry : entries) {
            boolean aliasAgrees = entry.alias == null
                    ? parts.size() == 1
                    : parts.size() == 2 && entry.alias.equalsIgnoreCase(parts.get(0));
            if (aliasAgrees && entry.name.equalsIgnoreCase(name)) {
                return Optional.of(entry.value);
            }
        }
        return Optional.empty();
    }

    List<String> names() {
        return entries.stream()
                .map(entry -> entry.alias == null ? entry.name : entry.alias + "." + entry.name)
                .toList();
    }

    /** What to do about a name that is not here. The same column under another alias beats a near spelling. */
    String hint(List<String> parts) {
        List<String> names = names();
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).name.equalsIgnoreCase(parts.get(parts.size() - 1))) {
                return Suggestions.hint(names.get(i), names);
            }
        }
        return Suggestions.hint(String.join(".", parts), names);
    }
}
