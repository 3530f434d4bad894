package dev.daybook.planner.plan;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.RexPrinter;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/**
 * A join of SQL. The right input is held in memory and the left streams past it, so the right should be the smaller.
 *
 * <p>Two rows match when the condition is TRUE; a cross join's is the literal. Terms that equate a value of one side
 * with a value of the other, by {@code =} or by {@link Expressions#isNotDistinct}, are hashed, and any others are
 * tested on the pairs that remain. Rows come in the order of the left input, and unmatched right rows after them.
 */
public class Joining extends BiRel implements Described {
    /** What is wrong with a query if a {@link Kind#SINGLE} join fails. */
    public static final String SEVERAL_ROWS = "has a subquery that must give one value, but it gives several rows";

    private final Match match;

    /** Which rows a join yields. */
    public enum Kind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        /** As LEFT, but a left row with two matches fails the query: a scalar subquery. */
        SINGLE,
        /** The left rows that have a match, with the left columns only. */
        SEMI,
        /** The left rows that have none. */
        ANTI,
        /** The right rows that have a match, with the right columns only: a semi join that holds its outer rows. */
        RIGHT_SEMI,
        /** The right rows that have none. */
        RIGHT_ANTI,
        /** Each left row and one more column, {@code $mark}: the three-valued OR of the test over its matches. */
        MARK;

        public boolean yieldsLeftColumns() {
            return this != RIGHT_SEMI && this != RIGHT_ANTI;
        }

        public boolean yieldsRightColumns() {
            return this != SEMI && this != ANTI && this != MARK;
        }

        /** Whether a left row that matches nothing is in the result. */
        public boolean keepsUnmatchedLeft() {
            return this == LEFT || this == FULL || this == SINGLE || this == ANTI || this == MARK;
        }

        /** Whether a right row that matches nothing is in the result. */
        public boolean keepsUnmatchedRight() {
            return this == RIGHT || this == FULL || this == RIGHT_ANTI;
        }
    }

    /**
     * How rows are paired. Whatever the kind, expressions read the left columns followed by the right ones.
     *
     * @param test TRUE except in a mark join. There it is TRUE for EXISTS, and {@code x = y} for {@code x IN (SELECT
     *     y ...)}, whose correlation goes into the condition
     */
    public record Match(Kind kind, RexNode condition, RexNode test, Site site) {
        public Match {
            checkArgument(kind == Kind.MARK || test.isAlwaysTrue(), "only a mark join has a test");
        }

        public Match withCondition(RexNode newCondition) {
            return new Match(kind, newCondition, test, site);
        }

        /** The same match, on columns that have moved. */
        public Match rewritten(Rewriter rewriter) {
            return new Match(kind, rewriter.apply(condition), rewriter.apply(test), site);
        }
    }

    public Joining(RelTraitSet traits, RelNode left, RelNode right, Match match) {
        super(left.getCluster(), traits, left, right);
        this.match = match;
    }

    public Match match() {
        return match;
    }

    public int leftWidth() {
        return left.getRowType().getFieldCount();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Joining(traits, inputs.get(0), inputs.get(1), match);
    }

    /** Columns keep their names, even where both sides have the same. */
    @Override
    protected RelDataType deriveRowType() {
        List<Column> columns = new ArrayList<>();
        if (match.kind().yieldsLeftColumns()) {
            columns.addAll(Algebra.columns(left));
        }
        if (match.kind().yieldsRightColumns()) {
            columns.addAll(Algebra.columns(right));
        }
        if (match.kind() == Kind.MARK) {
            columns.add(new Column("$mark", ColumnType.BOOLEAN));
        }
        return CalciteTypes.rowType(getCluster().getTypeFactory(), columns);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("kind", match.kind())
                .item("condition", match.condition())
                .item("test", match.test());
    }

    @Override
    public void describe(Map<String, Object> details) {
        List<String> names = getInputs().stream()
                .flatMap(side -> side.getRowType().getFieldNames().stream())
                .toList();
        details.put("kind", Ascii.toLowerCase(match.kind().name()).replace('_', ' '));
        details.put("on", RexPrinter.print(match.condition(), names));
        if (!match.test().isAlwaysTrue()) {
            details.put("test", RexPrinter.print(match.test(), names));
        }
    }
}
