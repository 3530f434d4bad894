package dev.daybook.planner.dialect;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** The functions that mean something else inside {@code {fn ...}}, or that exist only there. */
final class JdbcFunctions {
    private JdbcFunctions() {}

    static RexNode call(String name, List<RexNode> operands, Calls calls, Site site) {
        return switch (name) {
            case "LOG" -> calls.function("LN", operands, site);
            case "CHAR" -> calls.function("CHR", operands, site);
            case "CONCAT" -> calls.expressions().apply(Builtin.CONCAT, site, operands);
            case "LENGTH" -> {
                TypingException.checkCount(name, operands, 1, 1);
                yield calls.function(name, List.of(calls.function("RTRIM", operands, site)), site);
            }
            case "SPACE" -> {
                TypingException.checkCount(name, operands, 1, 1);
                yield calls.function(
                        "REPEAT", List.of(calls.expressions().literal(" ", ColumnType.STRING), operands.get(0)), site);
            }
            case "INSERT" -> {
                TypingException.checkCount(name, operands, 4, 4);
                yield calls.function(
                        "OVERLAY", List.of(operands.get(0), operands.get(3), operands.get(1), operands.get(2)), site);
            }
            default -> calls.function(name, operands, site);
        };
    }
}
