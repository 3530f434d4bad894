package dev.daybook.planner.lowering;

import dev.daybook.planner.definition.Assert;
import dev.daybook.planner.definition.Header;
import dev.daybook.planner.definition.Operation;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Summarize;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.Rewriter;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.SystemColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The queries of a trace. They share one lowering of the project, in which rows carry {@link Note notes} of what was done
 * to them. Assertions are left out, and nothing is written.
 */
public final class TraceLowering {
    private final Provenance provenance = new Provenance();
    private final ProjectLowering lowering;
    private final Session session;
    private final TraceCondition condition;
    private final Rows matching;
    private final Plan shared;

    /**
     * Throws a {@link DaybookException} with every fault of the project, or of the condition.
     *
     * @param lowerings gives a fresh lowering of the project at each call
     */
    public TraceLowering(Project project, Supplier<ProjectLowering> lowerings, String where) {
        ProjectLowering ordinary = lowerings.get();
        ordinary.plan();
        lowering = lowerings.get().watchedBy(provenance);
        session = lowering.session();
        Site site = new Site(0, "the condition", new Text("where", where, Location.NOWHERE));
        condition = new TraceCondition(site, project, ordinary.lastRows(), provenance, session);
        Rows rows = condition.tested(lowering.input(), null);
        for (Operation operation : project.operations()) {
            rows = lowering.bounded(rows, operation.header().number());
            if (operation instanceof Output output) {
                rows = flagged(rows, output.header(), output.selector(), output.includeDeleted());
            } else if (!(operation instanceof Assert)) {
                if (operation instanceof Summarize summarize) {
                    rows = withKeys(flagged(rows, summarize.header(), summarize.selector(), false), summarize);
                }
                rows = condition.tested(lowering.lower(operation, rows), operation);
            }
        }
        matching = condition.matching(rows);
        shared = lowering.finished();
    }

    private Rows flagged(Rows rows, Header header, @Nullable Text selector, boolean evenIfDeleted) {
        OperationWindows.Selection selection = OperationWindows.select(header, selector, rows, session);
        RexNode selected = evenIfDeleted ? selection.condition() : rows.activeAnd(selection.condition());
        return selection
                .rows()
                .with(
                        provenance.declare(Note.of(header.number(), Note.Kind.SELECTED)),
                        session.expressions().isTrue(selected));
    }

    private Rows withKeys(Rows rows, Summarize summarize) {
        Rows noted = rows;
        for (Text key : summarize.aggregation().groupBy()) {
            String name = rows.find(key.value()).orElseThrow().name();
            noted = noted.with(
                    provenance.declare(new Note(summarize.header().number(), Note.Kind.FIELD, "", name)),
                    noted.value(name));
        }
        return noted;
    }

    /** What a column of a query's result records; empty for a column of the rows themselves. */
    public Optional<Note> noteIn(String column) {
        return Optional.ofNullable(provenance.notes().get(column));
    }

    public List<DatasetRead> reads() {
        return lowering.reads();
    }

    public boolean conditionReadsRowId() {
        return condition.readsRowId();
    }

    /** The operations whose rows cannot be found by {@code _row_id}, which differs between executions. */
    public Set<Integer> numberingOperations() {
        return condition.numberingOperations();
    }

    /** The rows that meet the condition, as they end, deleted or not. */
    public Plan matchingRows() {
        return returning(matching);
    }

    /** The rows of one group of an {@code aggregate} or an aggregated {@code append}, as that operation found them. */
    public Plan members(int operation, Map<String, @Nullable Object> key) {
        Expressions expressions = session.expressions();
        Rows rows = provenance.members(operation);
        List<RexNode> terms = new ArrayList<>();
        key.forEach((name, value) -> {
            RexNode column = rows.value(name);
            terms.add(
                    value == null
                            ? expressions.isNull(column)
                            : expressions.compare(
                                    SqlKind.EQUALS, column, expressions.literal(value, Expressions.typeOf(column))));
        });
        return returning(rows.where(expressions.and(terms)));
    }

    /** The columns whose values {@link #parts} needs. */
    public List<String> basisOfParts(int operation) {
        Provenance.Driver driver = provenance.driver(operation);
        return driver.basis().asList().stream()
                .map(driver.workingColumns()::get)
                .toList();
    }

    /** One row: the number of parts into which an allocation splits a row with these values, and their total weight. */
    public Plan parts(int operation, Map<String, @Nullable Object> values) {
        Algebra algebra = session.algebra();
        Expressions expressions = session.expressions();
        Provenance.Driver driver = provenance.driver(operation);
        List<String> working = driver.workingColumns();
        Rewriter bound = new Rewriter(expressions, node -> {
            if (!(node instanceof RexInputRef ref)) {
                return null;
            }
            return ref.getIndex() < working.size()
                    ? expressions.literal(values.get(working.get(ref.getIndex())), Expressions.typeOf(ref))
                    : expressions.ref(ref.getIndex() - working.size(), Expressions.typeOf(ref));
        });
        RelNode weights = algebra.project(
                algebra.filter(driver.join().right(), bound.apply(driver.join().condition())),
                List.of(bound.apply(driver.weight())),
                List.of("weight"));
        Site site = new Site(
                operation, "operation " + operation, driver.join().join().on());
        Column total = new Column("total", AggregateFunction.SUM.resultType(Expressions.typeOf(driver.weight())));
        RelNode result = algebra.aggregate(
                weights,
                ImmutableBitSet.of(),
                List.of(
                        algebra.aggregateCall(
                                AggregateFunction.COUNT,
                                false,
                                List.of(),
                                new Column("parts", ColumnType.INTEGER),
                                site),
                        algebra.aggregateCall(AggregateFunction.SUM, false, List.of(0), total, site)));
        return new Plan(List.of(Tree.returning(result)), List.of());
    }

    /** The business columns, the notes, and the two system columns that tell of a deletion. */
    private Plan returning(Rows rows) {
        List<String> names = Stream.concat(
                        rows.businessColumns().stream(),
                        Stream.of(SystemColumn.DELETED.column(), SystemColumn.OPERATION_SEQ.column()))
                .filter(column -> !column.type().equals(ColumnType.NESTED))
                .map(Column::name)
                .toList();
        List<Tree> trees = new ArrayList<>(shared.trees());
        trees.add(Tree.returning(session.algebra()
                .project(rows.node(), names.stream().map(rows::value).toList(), names)));
        return shared.withTrees(trees);
    }
}
