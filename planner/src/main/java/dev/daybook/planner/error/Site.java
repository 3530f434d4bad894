package dev.daybook.planner.error;

import java.util.List;

/**
 * The place in a definition that a piece of a plan came from. It travels with the plan, so that a fault at run time
 * points at the same line as one in validation.
 *
 * @param operation the operation's number, or 0 outside one
 * @param subject begins each message, as in {@code operation 3 (Drop empty lines)}
 */
public record Site(int operation, String subject, Text text) {
    private static final int EXCERPT_WIDTH = 100;

    /** The same operation, at another piece of its text. */
    public Site at(Text other) {
        return new Site(operation, subject, other);
    }

    /** A fault whose message is the subject followed by {@code predicate}, as in {@code divides 1 by zero}. */
    public Fault fault(ErrorCode code, String predicate) {
        return fault(code, predicate, 0, 0);
    }

    /** Also underlines the characters of the text from {@code start} up to {@code end}. */
    public Fault fault(ErrorCode code, String predicate, int start, int end) {
        return new Fault(code, text.location(), operation, subject + " " + predicate, excerpt(start, end), "");
    }

    /** Restates a fault that was raised with no knowledge of the definitions, such as a reader's. */
    public Fault adopt(Fault fault) {
        Location location = fault.location() == null ? text.location() : fault.location();
        return new Fault(
                fault.code(), location, operation, subject + ": " + fault.message(), fault.excerpt(), fault.hint());
    }

    /** Restates each of an exception's faults. */
    public DaybookException adopt(DaybookException failure) {
        return new DaybookException(failure.faults().stream().map(this::adopt).toList(), failure.getCause());
    }

    private List<String> excerpt(int start, int end) {
        String value = text.value().replaceAll("\\s", " ");
        int from = Math.max(0, Math.min(start - EXCERPT_WIDTH / 2, value.length() - EXCERPT_WIDTH));
        int to = Math.min(value.length(), from + EXCERPT_WIDTH);
        String lead = text.key() + ": " + (from > 0 ? "..." : "");
        String line = (lead + value.substring(from, to)).stripTrailing() + (to < value.length() ? "..." : "");
        if (end <= start) {
            return List.of(line);
        }
        int carets = Math.max(1, Math.min(end, to) - start);
        return List.of(line, " ".repeat(lead.length() + start - from) + "^".repeat(carets));
    }
}
