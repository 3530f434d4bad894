package dev.daybook.planner.function;

import dev.daybook.planner.type.ColumnType;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** What typing a call decides: its operands after coercion, its type, and whether some row could make it fail. */
record Typed(List<RexNode> operands, ColumnType type, boolean canFail) {}
