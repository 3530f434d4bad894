package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import java.util.List;

/** Says where the rows of datasets are. The first rule that matches wins. */
public record Resolver(Text id, boolean isDefault, List<ResolverRule> rules) {
    public Resolver {
        rules = List.copyOf(rules);
    }
}
