package dev.daybook.planner.function;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Site;
import java.util.List;

/** Operands that a function does not take. Whoever knows where the call stands turns this into a fault. */
public final class TypingException extends RuntimeException {
    private final ErrorCode code;
    private final String predicate;
    private final String hint;

    public TypingException(ErrorCode code, String predicate, String hint) {
        super(predicate);
        this.code = code;
        this.predicate = predicate;
        this.hint = hint;
    }

    public static TypingException mismatch(String predicate, String hint) {
        return new TypingException(ErrorCode.TYPE_MISMATCH, predicate, hint);
    }

    public static TypingException invalid(String predicate, String hint) {
        return new TypingException(ErrorCode.INVALID_EXPRESSION, predicate, hint);
    }

    /** Checks the number of a function's operands. */
    public static void checkCount(String function, List<?> operands, int least, int most) {
        int count = operands.size();
        if (count < least || count > most) {
            String range = most == Integer.MAX_VALUE ? "at least " + least : least + " to " + most;
            throw invalid(
                    "calls " + function + " with " + count + (count == 1 ? " argument" : " arguments")
                            + ", but it takes " + (least == most ? String.valueOf(least) : range),
                    "");
        }
    }

    /** Underlines the site's text from {@code start} up to {@code end}. */
    public Fault at(Site site, int start, int end) {
        return site.fault(code, predicate, start, end).withHint(hint);
    }
}
