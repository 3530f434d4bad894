package dev.daybook.planner.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Hints for a name that is not known. */
public final class Suggestions {
    private Suggestions() {}

    /** The known name that {@code name} is most likely a slip for. */
    public static Optional<String> nearest(String name, Collection<String> known) {
        DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance(Math.min(3, 1 + name.length() / 5));
        Function<String, Integer> slips =
                other -> distance.apply(name.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
        return known.stream().filter(other -> slips.apply(other) >= 0).min(Comparator.comparing(slips));
    }

    /** Reads like {@code did you mean "amount"? Available: journal_id, amount}. */
    public static String hint(String name, Collection<String> known) {
        return nearest(name, known)
                        .map(near -> "did you mean \"" + near + "\"? ")
                        .orElse("")
                + available(known);
    }

    public static String available(Collection<String> known) {
        return "Available: " + (known.isEmpty() ? "none" : String.join(", ", known));
    }
}
