package dev.daybook.planner.dialect;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.error.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Replaces each <code>{{NAME}}</code> by the named selector, in parentheses. */
final class Selectors {
    /** Selectors that each use the next twice would otherwise grow without bound. */
    private static final int MOST_REPEATED_TOKENS = 200_000;

    private final Map<String, Text> definitions;
    private final Set<String> reached = new HashSet<>();

    Selectors(Map<String, Text> definitions) {
        this.definitions = ImmutableMap.copyOf(definitions);
    }

    List<Token> expand(Site site) {
        Expansion expansion = new Expansion();
        expansion.addAll(Lexer.tokens(site, null));
        return expansion.tokens;
    }

    /** Those that no expansion has used so far. */
    Iterable<Text> unused() {
        // A view, since expanding one of them may reach others.
        return Maps.filterKeys(definitions, name -> !reached.contains(name)).values();
    }

    private String nameOf(Token reference) {
        String name =
                reference.text().substring(2, reference.text().length() - 2).strip();
        if (definitions.containsKey(name)) {
            return name;
        }
        List<String> matches =
                definitions.keySet().stream().filter(name::equalsIgnoreCase).toList();
        if (matches.size() != 1) {
            throw reference
                    .span()
                    .invalid(
                            "uses the selector \"" + name + "\", which is not defined",
                            Suggestions.hint(name, definitions.keySet()));
        }
        return matches.get(0);
    }

    private final class Expansion {
        private final List<Token> tokens = new ArrayList<>();
        private final Set<String> open = new LinkedHashSet<>();
        private final Set<String> used = new HashSet<>();
        private int repeatedTokens;

        void addAll(List<Token> written) {
            for (Token token : written) {
                if (token.kind() == Token.Kind.SELECTOR) {
                    addSelector(nameOf(token), token.span());
                } else {
                    tokens.add(token);
                }
            }
        }

        private void addSelector(String name, Span reference) {
            if (!open.add(name)) {
                throw reference.invalid(
                        "uses the selector \"" + name + "\" inside itself",
                        String.join(" uses ", open) + " uses " + name);
            }
            if (open.size() > Span.DEEPEST_NESTING) {
                throw reference.tooDeep();
            }
            reached.add(name);
            Site site = reference.site().at(requireNonNull(definitions.get(name)));
            List<Token> body = Lexer.tokens(site, reference);
            repeatedTokens += used.add(name) ? 0 : body.size();
            if (repeatedTokens > MOST_REPEATED_TOKENS) {
                throw reference.tooLarge();
            }
            int end = body.get(body.size() - 1).span().end();
            tokens.add(body.get(0).rewritten("("));
            addAll(body);
            tokens.add(new Token(Token.Kind.SYMBOL, ")", new Span(site, end, end, reference)));
            open.remove(name);
        }
    }
}
