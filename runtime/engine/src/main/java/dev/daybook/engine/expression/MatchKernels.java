package dev.daybook.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.LikePattern;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** LIKE and its relatives, against a constant. Valid UTF-8 matches byte for byte only at whole characters. */
final class MatchKernels {
    private MatchKernels() {}

    static @Nullable Kernel find(Builtin function, Signature signature) {
        if (!(signature.literal(1) instanceof String pattern) || signature.canFail()) {
            return null;
        }
        String escape = signature.arity() > 2 ? (String) signature.literal(2) : null;
        return switch (function) {
            case CONTAINS -> inOrder(List.of("", pattern, ""));
            case STARTS_WITH -> inOrder(List.of(pattern, ""));
            case ENDS_WITH -> inOrder(List.of("", pattern));
            default ->
                function == Builtin.LIKE && pattern.indexOf('_') < 0 && (escape == null || !pattern.contains(escape))
                        ? inOrder(Splitter.on('%').splitToList(pattern))
                        : decoding(LikePattern.compile(pattern, escape, function == Builtin.ILIKE));
        };
    }

    /** Matches text that starts with the first part, ends with the last, and has the others in order between them. */
    private static Kernel inOrder(List<String> parts) {
        Needle[] needles =
                parts.stream().map(part -> new Needle(part.getBytes(UTF_8))).toArray(Needle[]::new);
        Needle first = needles[0];
        Needle last = needles[needles.length - 1];
        if (needles.length == 1) {
            return operands -> operands.result(first.isAllOf(operands.bytes(0)));
        } else if (needles.length == 2 && last.length() == 0) {
            return operands -> operands.result(first.isPrefixOf(operands.bytes(0)));
        } else if (needles.length == 2 && first.length() == 0) {
            return operands -> operands.result(last.isSuffixOf(operands.bytes(0)));
        }
        return operands -> {
            BytesVector text = operands.bytes(0);
            boolean[] found = Masks.and(first.isPrefixOf(text), last.isSuffixOf(text));
            for (int row = 0; row < found.length; row++) {
                found[row] = found[row] && hasMiddle(needles, text.data(), text.starts()[row], text.lengths()[row]);
            }
            return operands.result(found);
        };
    }

    private static boolean hasMiddle(Needle[] needles, byte[] data, int start, int length) {
        int from = start + needles[0].length();
        int to = start + length - needles[needles.length - 1].length();
        for (int i = 1; i < needles.length - 1; i++) {
            int at = needles[i].indexIn(data, from, to);
            if (at < 0) {
                return false;
            }
            from = at + needles[i].length();
        }
        return from <= to;
    }

    private static Kernel decoding(LikePattern pattern) {
        return operands -> {
            BytesVector text = operands.bytes(0);
            boolean[] found = new boolean[text.size()];
            for (int row = 0; row < found.length; row++) {
                found[row] = Boxing.get(text, ColumnType.STRING, row) instanceof String value && pattern.matches(value);
            }
            return operands.result(found);
        };
    }
}
