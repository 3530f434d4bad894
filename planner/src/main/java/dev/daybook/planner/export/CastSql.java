package dev.daybook.planner.export;

import static java.util.stream.Collectors.joining;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ColumnType.Kind;
import dev.daybook.planner.type.Conversions;
import java.util.stream.IntStream;

/** SQL that follows {@link Conversions}. A target's own casts accept other spellings, so text is matched first. */
final class CastSql {
    private static final String NUMBER = "\\A[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)";
    private static final String DAY = "\\A[0-9]{4}-[0-9]{2}-[0-9]{2}";
    private static final String CLOCK = "[ T]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\\.[0-9]{1,6})?";
    private static final String SPACES = IntStream.rangeClosed(0, Character.MAX_VALUE)
            .filter(Character::isWhitespace)
            .mapToObj(space -> "\\x{" + Integer.toHexString(space) + "}")
            .collect(joining("", "[", "]*"));

    private final Call call;
    private final SqlTarget target;
    private final Term operand;
    private final ColumnType from;
    private final ColumnType to;
    private final boolean lossless;

    CastSql(Builtin function, Call call) {
        this.call = call;
        this.target = call.target();
        this.operand = call.operand(0);
        this.from = operand.type();
        this.to = call.type();
        this.lossless = function == Builtin.CONVERT;
    }

    String write() {
        if (from.equals(to)) {
            return operand.value();
        } else if (from.kind() == Kind.STRING) {
            return parsed();
        } else if (from.isExact() && to.isExact()) {
            return fitted();
        } else if (from.isExact() && (to.kind() == Kind.STRING || to.kind() == Kind.DOUBLE)) {
            return printed();
        } else if (from.kind() == Kind.DOUBLE || from.kind() == Kind.BINARY || from.kind() == Kind.TIME) {
            throw refusal();
        }
        String value = call.let("%s", target.cast(operand, to));
        checkNoTimeLost(operand, value);
        return value;
    }

    private DaybookException refusal() {
        return call.refusal("a conversion from " + from + " to " + to);
    }

    private void checkNoTimeLost(Object timestamp, String value) {
        if (lossless && to.kind() == Kind.DATE) {
            failIfLossy(timestamp + " <> " + target.cast(value, ColumnType.TIMESTAMP));
        }
    }

    private void failIfLossy(String condition) {
        call.failIf(condition, ErrorCode.BAD_DATA, "cannot convert ", operand, " to " + to + " without loss");
    }

    private void failIfUnreadable(String value) {
        call.failIf(value + " IS NULL", ErrorCode.BAD_DATA, "cannot read ", operand, " as " + to);
    }

    private void failIfTooLarge(Object value) {
        call.failIf(
                value + " IS NULL",
                lossless ? ErrorCode.BAD_DATA : ErrorCode.OVERFLOW,
                "cannot fit ",
                operand,
                " into " + to);
    }

    private String fitted() {
        Term value = Decimals.fit(call.select(), operand, to);
        failIfTooLarge(value);
        if (lossless && to.scale() < from.scale()) {
            failIfLossy(Decimals.fit(call.select(), value, from) + " IS DISTINCT FROM " + operand);
        }
        return value.value();
    }

    /** Only its text is sure to give a number's nearest double. DuckDB drops a leading zero that the type has no room for. */
    private String printed() {
        if (from.scale() == ColumnType.MAX_PRECISION || (lossless && !Conversions.alwaysFits(from, to))) {
            throw refusal();
        }
        String text = target.cast(Decimals.widest(call.select(), operand), ColumnType.STRING);
        return call.let("%s", to.kind() == Kind.STRING ? text : target.cast(text, to));
    }

    private String parsed() {
        String text = lossless
                ? operand.value()
                : call.let(
                        "regexp_extract(%s, %s, 1)",
                        operand, target.text("(?s)\\A" + SPACES + "(.*?)" + SPACES + "\\z"));
        return switch (to.kind()) {
            case INTEGER, DECIMAL -> number(text);
            case DATE, TIMESTAMP -> moment(text);
            case BOOLEAN -> {
                String value = call.let("CASE lower(%s) WHEN 'true' THEN TRUE WHEN 'false' THEN FALSE END", text);
                failIfUnreadable(value);
                yield value;
            }
            default -> throw refusal();
        };
    }

    private String number(String text) {
        String plain = matching(text, NUMBER + "\\z");
        call.refuseIf(
                target.matches(text, NUMBER + "[eE][+-]?[0-9]+\\z") + " OR length(" + plain + ") > 40",
                "the number",
                operand);
        failIfUnreadable(plain);

        ColumnType wide = Decimals.widest(to.scale());
        Term value = Decimals.fit(
                call.select(), new Term(call.let("TRY_CAST(%s AS %s)", plain, target.type(wide)), wide), to);
        failIfTooLarge(value);
        if (lossless) {
            failIfLossy(target.matches(text, "\\.[0-9]{" + to.scale() + "}0*[1-9]"));
        }
        return value.value();
    }

    private String moment(String text) {
        String plain = matching(text, DAY + "(" + CLOCK + ")?\\z");
        call.refuseIf(plain + " IS NULL AND " + target.matches(text, DAY + "[ Tt]"), "the timestamp", operand);
        String timestamp = call.let(
                "CASE WHEN %1$s >= '0001' THEN TRY_CAST(%1$s AS %2$s) END", plain, target.type(ColumnType.TIMESTAMP));
        failIfUnreadable(timestamp);
        String value = call.let("%s", target.cast(timestamp, to));
        checkNoTimeLost(timestamp, value);
        return value;
    }

    private String matching(String text, String pattern) {
        return call.let("CASE WHEN %s THEN %s END", target.matches(text, pattern), text);
    }
}
