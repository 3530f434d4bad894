package dev.daybook.planner.lowering;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.daybook.planner.definition.Allocate;
import dev.daybook.planner.definition.Append;
import dev.daybook.planner.definition.Assert;
import dev.daybook.planner.definition.Copy;
import dev.daybook.planner.definition.Operation;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Summarize;
import dev.daybook.planner.definition.Update;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.SystemColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The condition of a trace, which a row may meet at any point of its history. Its terms on columns that no operation
 * changes are tested once, at the end, from where the rules can take them down to the scans. The others are tested
 * together after each operation that could change the answer.
 */
final class TraceCondition {
    private static final ImmutableList<SystemColumn> STAMPED =
            ImmutableList.of(SystemColumn.DELETED, SystemColumn.OPERATION_SEQ, SystemColumn.UPDATED_AT);

    private final Expressions expressions;
    private final Provenance provenance;
    private final List<Column> columns;
    private final boolean readsRowId;
    private final List<RexNode> lasting = new ArrayList<>();
    private final List<RexNode> passing = new ArrayList<>();
    private final String matched;
    private final Set<Integer> numbering = new TreeSet<>();

    /** {@code last} are the rows after the last operation, as an ordinary run has them. */
    TraceCondition(Site site, Project project, Rows last, Provenance provenance, Session session) {
        this.expressions = session.expressions();
        this.provenance = provenance;
        this.columns = last.columns();
        this.matched = provenance.declare(Note.of(0, Note.Kind.MATCHED));
        RexNode condition = session.dialect().condition(site, session.scope(last.entries()));
        readsRowId = Terms.columnsOf(condition).get(Rows.position(SystemColumn.ROW_ID));
        ImmutableBitSet changing = ImmutableBitSet.union(Lists.transform(project.operations(), this::changedBy));
        for (RexNode term : Terms.of(expressions, condition)) {
            // A term that can fail stays beside all those that may guard it.
            boolean varies = Terms.columnsOf(term).intersects(changing) || Failures.canFail(term);
            (varies ? passing : lasting).add(term);
        }
        if (passing.stream().anyMatch(Failures::canFail)) {
            passing.addAll(lasting);
        }
        project.operations().stream()
                .filter(operation ->
                        addsRows(operation) && !(operation instanceof Append append && append.aggregation() == null))
                .forEach(operation -> numbering.add(operation.header().number()));
    }

    boolean readsRowId() {
        return readsRowId;
    }

    /** The operations whose rows get other ids in each execution. */
    Set<Integer> numberingOperations() {
        return numbering;
    }

    /** The rows after an operation, or with null as they are loaded, marked if they meet the condition by now. */
    Rows tested(Rows rows, @Nullable Operation operation) {
        ImmutableBitSet read = Terms.columnsOf(passing);
        boolean started = rows.find(matched).isPresent();
        if (passing.isEmpty()
                || read.asList().stream()
                        .anyMatch(index -> rows.find(columns.get(index).name()).isEmpty())
                || (started
                        && operation != null
                        && !addsRows(operation)
                        && !changedBy(operation).intersects(read))) {
            return rows;
        }
        RexNode earlier = started ? expressions.isTrue(rows.value(matched)) : expressions.bool(false);
        if (operation != null && addsRows(operation)) {
            // A copy is a new row, whatever its original met.
            earlier = expressions.and(List.of(
                    earlier, expressions.not(addedBy(Set.of(operation.header().number()), rows))));
        }
        return rows.with(matched, expressions.or(List.of(earlier, expressions.isTrue(on(rows, passing)))));
    }

    /** Of the rows after the last operation, those that have met the condition. */
    Rows matching(Rows rows) {
        return rows.where(expressions.and(
                List.of(on(rows, lasting), passing.isEmpty() ? expressions.bool(true) : rows.value(matched))));
    }

    /** An id that differs between executions reads NULL, or it could pick some other row. */
    private RexNode on(Rows rows, List<RexNode> terms) {
        RexNode stableId = expressions.caseWhen(
                addedBy(numbering, rows),
                expressions.literal(null, ColumnType.STRING),
                rows.value(SystemColumn.ROW_ID));
        return Rewriter.substituting(
                        expressions,
                        index -> index == Rows.position(SystemColumn.ROW_ID)
                                ? stableId
                                : rows.value(columns.get(index).name()))
                .apply(expressions.and(terms));
    }

    private RexNode addedBy(Set<Integer> operations, Rows rows) {
        return expressions.or(Column.names(rows.columns()).stream()
                .filter(name -> {
                    Note note = provenance.notes().get(name);
                    return note != null && note.kind() == Note.Kind.AFFECTED && operations.contains(note.operation());
                })
                .map(name -> expressions.isTrue(rows.value(name)))
                .toList());
    }

    /** The columns in which an operation can change rows that were there before it. */
    private ImmutableBitSet changedBy(Operation operation) {
        ImmutableBitSet.Builder changed = ImmutableBitSet.builder();
        if (operation instanceof Update update) {
            update.assignments()
                    .forEach(each ->
                            changed.set(Column.indexOf(columns, each.column().value())));
        }
        if (!(operation instanceof Output || operation instanceof Assert)) {
            STAMPED.forEach(column -> changed.set(Rows.position(column)));
        }
        return changed.build();
    }

    private static boolean addsRows(Operation operation) {
        return operation instanceof Append
                || operation instanceof Summarize
                || operation instanceof Copy
                || operation instanceof Allocate;
    }
}
