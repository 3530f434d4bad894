package dev.daybook.planner.export;

import static java.util.stream.Collectors.joining;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQL for the parts of a message that depend on a row. */
final class Messages {
    private Messages() {}

    /** Strings as they are, and terms as SQL literals. */
    static String of(SqlTarget target, Object... pieces) {
        return Stream.of(pieces)
                .map(piece -> piece instanceof Term term ? quoted(target, term) : target.text(piece.toString()))
                .collect(joining(" || "));
    }

    /** As in {@code currency = 'EUR', year = 2026}. */
    static String row(SqlTarget target, String lead, List<String> names, List<Term> values) {
        List<Object> pieces = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            pieces.add((i == 0 ? lead : ", ") + names.get(i) + " = ");
            pieces.add(values.get(i));
        }
        return pieces.isEmpty() ? "''" : of(target, pieces.toArray());
    }

    /** The failure of a row on which the target's result might not be ours. */
    static String inexact(Select select, @Nullable Site site, String condition, String lead, Term value) {
        return select.failure(
                condition,
                select.script().begin(site, ErrorCode.NOT_EXACT).withHint("Run the project on Daybook's own engine."),
                of(select.target(), lead, value, ", which " + select.target() + " cannot compute exactly"));
    }

    private static String quoted(SqlTarget target, Term term) {
        String text = target.cast(term, ColumnType.STRING);
        String quote = target.text("'");
        String literal = switch (term.type().kind()) {
            case STRING ->
                "%1$s || replace(left(%2$s, 80), %1$s, %3$s) || %1$s".formatted(quote, term, target.text("''"));
            case DATE, TIME, TIMESTAMP ->
                "%s || %s || %s".formatted(target.text(term.type().kind() + " '"), text, quote);
            case BINARY -> "%s || lower(hex(%s)) || %s".formatted(target.text("X'"), term, quote);
            case BOOLEAN -> "upper(" + text + ")";
            default -> text;
        };
        return "COALESCE(" + literal + ", 'NULL')";
    }
}
