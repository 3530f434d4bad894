package dev.daybook.planner.dialect;

import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * An OVER clause whose expressions are translated. With no frame written, it is the RANGE from {@link Edge#FIRST} to
 * {@link Edge#CURRENT}.
 *
 * @param unit what the frame's distances count
 */
public record Over(List<RexNode> partition, List<Key> order, Unit unit, Edge start, Edge end, Exclusion exclusion) {
    /** The keyword that begins a frame. */
    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    /** What EXCLUDE takes out of a frame. */
    public enum Exclusion {
        NONE,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    /** With no frame written. */
    public static Over of(List<RexNode> partition, List<Key> order) {
        return new Over(partition, order, Unit.RANGE, Edge.FIRST, Edge.CURRENT, Exclusion.NONE);
    }

    /** One expression of ORDER BY. */
    public record Key(RexNode value, boolean descending, boolean nullsFirst) {}

    /**
     * One end of a frame.
     *
     * @param direction -1 for PRECEDING, 0 for CURRENT ROW and 1 for FOLLOWING
     * @param amount a constant; null for UNBOUNDED and CURRENT ROW
     * @param unit for an interval, that of its amount, as TIMESTAMPADD takes it; otherwise empty
     */
    public record Edge(int direction, @Nullable RexNode amount, String unit) {
        public static final Edge FIRST = new Edge(-1, null, "");
        public static final Edge CURRENT = new Edge(0, null, "");
        public static final Edge LAST = new Edge(1, null, "");
    }
}
