package dev.daybook.planner.function;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A LIKE pattern. Matching takes at most the text's length times the pattern's. */
public final class LikePattern {
    private static final int ANY_RUN = -1;
    private static final int ANY_ONE = -2;

    private final int[] elements;
    private final boolean ignoresCase;

    private LikePattern(int[] elements, boolean ignoresCase) {
        this.elements = elements;
        this.ignoresCase = ignoresCase;
    }

    /** Throws {@link ValueException} for a misused escape. With none given, no character is special but % and _. */
    public static LikePattern compile(String pattern, @Nullable String escape, boolean ignoresCase) {
        if (escape != null && Strings.length(escape) != 1) {
            throw new ValueException(
                    ErrorCode.BAD_DATA, "has the LIKE escape " + Values.quote(escape) + ", which is not one character");
        }
        int escapePoint = escape == null ? -1 : escape.codePointAt(0);
        IntStream.Builder elements = IntStream.builder();
        for (var points = pattern.codePoints().iterator(); points.hasNext(); ) {
            int point = points.nextInt();
            if (point != escapePoint) {
                elements.add(point == '%' ? ANY_RUN : point == '_' ? ANY_ONE : fold(point, ignoresCase));
                continue;
            }
            int escaped = points.hasNext() ? points.nextInt() : -1;
            if (escaped != '%' && escaped != '_' && escaped != escapePoint) {
                throw new ValueException(
                        ErrorCode.BAD_DATA,
                        "has the LIKE pattern " + Values.quote(pattern)
                                + ", whose escape is not before %, _ or itself");
            }
            elements.add(fold(escaped, ignoresCase));
        }
        return new LikePattern(elements.build().toArray(), ignoresCase);
    }

    public boolean matches(String text) {
        int next = 0;
        int offset = 0;
        // Only the latest % ever needs to take more: whatever an earlier one could take, it can take instead.
        int afterRun = -1;
        int runEnd = 0;
        while (offset < text.length()) {
            int point = text.codePointAt(offset);
            if (next < elements.length && elements[next] == ANY_RUN) {
                afterRun = ++next;
                runEnd = offset;
            } else if (next < elements.length
                    && (elements[next] == ANY_ONE || elements[next] == fold(point, ignoresCase))) {
                next++;
                offset += Character.charCount(point);
            } else if (afterRun >= 0) {
                runEnd += Character.charCount(text.codePointAt(runEnd));
                offset = runEnd;
                next = afterRun;
            } else {
                return false;
            }
        }
        while (next < elements.length && elements[next] == ANY_RUN) {
            next++;
        }
        return next == elements.length;
    }

    private static int fold(int point, boolean ignoresCase) {
        return ignoresCase ? Character.toLowerCase(Character.toUpperCase(point)) : point;
    }
}
