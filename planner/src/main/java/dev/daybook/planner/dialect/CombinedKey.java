package dev.daybook.planner.dialect;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Several values as one text, for {@code COUNT(DISTINCT a, b)}: equal only where all are, and NULL where any is. */
final class CombinedKey {
    private CombinedKey() {}

    static RexNode of(List<RexNode> values, Calls calls, Site site) {
        Expressions expressions = calls.expressions();
        RexNode separator = expressions.literal("|", ColumnType.STRING);
        List<RexNode> parts = new ArrayList<>();
        for (RexNode written : values) {
            RexNode value = expressions.unify(List.of(written), site).get(0);
            ColumnType type = Expressions.typeOf(value);
            if (type.equals(ColumnType.BINARY)) {
                throw TypingException.mismatch(
                        "counts several values of which one is binary", "count the rows of a SELECT DISTINCT");
            } else if (type.equals(ColumnType.STRING)) {
                // Only a text can hold the separator, and its length says where it ends.
                parts.addAll(List.of(calls.call("LENGTH", List.of(value), site), separator));
            } else if (type.equals(ColumnType.DOUBLE)) {
                // Adding zero turns -0.0 into 0.0.
                value = calls.call("+", List.of(value, expressions.literal(0.0, ColumnType.DOUBLE)), site);
            }
            parts.addAll(List.of(expressions.cast(value, ColumnType.STRING, site), separator));
        }
        return calls.call("||", parts, site);
    }
}
