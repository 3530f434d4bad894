package dev.daybook.planner.export;

import com.google.common.base.Joiner;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.function.Builtin;
import java.util.List;

/** SQL for the functions of text. Both targets count code points, as we do. */
final class TextSql {
    /** Matches a letter whose case may not change one for one, in either direction. */
    private static final String IRREGULAR_CASE =
            "[^\\x{0}-\\x{17e}\\x{400}-\\x{45f}\\x{2000}-\\x{20cf}\\x{3000}-\\x{9fff}]|[\\x{b5}\\x{130}\\x{131}\\x{149}]";

    /** Beyond the end of any text, and safe to add to itself in 32 bits. */
    private static final long FAR = 1 << 29;

    private final Call call;
    private final SqlTarget target;
    private final Term text;

    TextSql(Call call) {
        this.call = call;
        this.target = call.target();
        this.text = call.operand(0);
    }

    String write(Builtin function) {
        Term last = call.last();
        return switch (function) {
            case CONCAT -> call.let("%s", Joiner.on(" || ").join(call.operands()));
            case LENGTH -> call.let("CAST(length(%s) AS BIGINT)", text);
            case UPPER, LOWER -> cased(function);
            case LIKE, ILIKE -> like(function);
            case TRIM -> call.let("TRIM(BOTH %s FROM %s)", last, text);
            case LTRIM -> call.let("TRIM(LEADING %s FROM %s)", last, text);
            case RTRIM -> call.let("TRIM(TRAILING %s FROM %s)", last, text);
            case CONTAINS -> call.let("contains(%s, %s)", text, last);
            case STARTS_WITH -> call.let("%s", target.startsWith(text, last));
            case ENDS_WITH -> call.let("%s", target.endsWith(text, last));
            case REPLACE -> call.let("replace(%s, %s, %s)", text, call.operand(1), last);
            case SUBSTRING -> substring();
            case LEFT -> slice("1", call.let("%s + 1", kept(last)));
            case RIGHT -> slice(call.let("length(%s) - %s + 1", text, kept(last)), FAR);
            case POSITION -> {
                if (call.operands().size() > 2) {
                    throw call.refusal("POSITION with a start");
                }
                yield call.let("CAST(instr(%s, %s) AS BIGINT)", last, text);
            }
            default -> throw call.refusal(function.name());
        };
    }

    private String cased(Builtin function) {
        if (target.hasFullCaseMapping()) {
            return call.let("%s(%s)", function, text);
        }
        call.refuseIf(target.matches(text, IRREGULAR_CASE), function + " of", text);
        return function == Builtin.UPPER
                ? call.let("UPPER(replace(%s, 'ß', 'SS'))", text)
                : call.let("LOWER(%s)", text);
    }

    private String like(Builtin function) {
        Term pattern = call.operand(1);
        String escape = "!";
        String escaped;
        if (call.operands().size() == 2) {
            escaped = pattern.constant() instanceof String fixed
                    ? target.text(fixed.replace("!", "!!"))
                    : call.let("replace(%s, '!', '!!')", pattern);
        } else if (pattern.constant() != null
                && call.operand(2).constant() instanceof String given
                && given.matches("[\\p{Punct}&&[^%_]]")) {
            escape = given;
            escaped = pattern.value();
        } else {
            throw call.refusal(function + " with such an ESCAPE");
        }
        if (function == Builtin.LIKE) {
            return call.let("%s LIKE %s ESCAPE %s", text, escaped, target.text(escape));
        }
        List.of(text, pattern).forEach(each -> call.refuseIf(target.matches(each, IRREGULAR_CASE), "ILIKE with", each));
        return call.let("LOWER(%s) LIKE LOWER(%s) ESCAPE %s", text, escaped, target.text(escape));
    }

    private String substring() {
        Term start = call.operand(1);
        if (call.operands().size() == 2) {
            return slice(start, FAR);
        }
        Term length = call.operand(2);
        call.failIf(length + " < 0", ErrorCode.BAD_DATA, "takes a SUBSTRING of the negative length ", length);
        return slice(start, call.let("CAST(%s AS DECIMAL(20,0)) + %s", start, length));
    }

    /** A negative count keeps all but that many. */
    private String kept(Term count) {
        return call.let(
                "CASE WHEN %1$s < 0 THEN GREATEST(0, length(%2$s) + %1$s) ELSE LEAST(%1$s, length(%2$s)) END",
                count, text);
    }

    /** The characters from one position up to another, as far as the text has them. */
    private String slice(Object start, Object end) {
        String from = within(start);
        return call.unlessNull(call.let("substring(%s, %2$s, GREATEST(0, %3$s - %2$s))", text, from, within(end)));
    }

    private String within(Object position) {
        return call.let("CAST(LEAST(GREATEST(%s, 1), %s) AS INTEGER)", position, FAR);
    }
}
