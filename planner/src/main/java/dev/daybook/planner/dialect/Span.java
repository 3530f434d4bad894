package dev.daybook.planner.dialect;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Site;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a site's text.
 *
 * @param reference the <code>{{NAME}}</code> that brought this text in, if it is a named selector's
 */
record Span(Site site, int start, int end, @Nullable Span reference) {
    static final int DEEPEST_NESTING = 500;

    /** From here to the end of {@code last}, in the innermost text that holds both. */
    @SuppressWarnings("ReferenceEquality") // each use of a selector has a reference of its own
    Span through(Span last) {
        for (Span from = this; from != null; from = from.reference) {
            for (Span to = last; to != null; to = to.reference) {
                if (from.reference == to.reference) {
                    return new Span(from.site, from.start, to.end, from.reference);
                }
            }
        }
        return this;
    }

    String text() {
        String whole = site.text().value();
        return whole.substring(Math.min(start, whole.length()), Math.min(end, whole.length()));
    }

    Fault fault(ErrorCode code, String predicate, String hint) {
        return site.fault(code, predicate, start, Math.max(end, start + 1)).withHint(hint);
    }

    DaybookException invalid(String predicate, String hint) {
        return fault(ErrorCode.INVALID_EXPRESSION, predicate, hint).toException();
    }

    DaybookException tooDeep() {
        return fault(
                        ErrorCode.LIMIT_EXCEEDED,
                        "nests an expression more than " + DEEPEST_NESTING + " deep",
                        "compute it in steps")
                .toException();
    }

    DaybookException tooLarge() {
        return fault(
                        ErrorCode.LIMIT_EXCEEDED,
                        "repeats parts of an expression until it is too large",
                        "compute it in steps")
                .toException();
    }
}
