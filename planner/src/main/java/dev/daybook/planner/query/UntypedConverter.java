package dev.daybook.planner.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.reflect.Reflection;
import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.plan.Terms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Calcite's converter, on a query whose expressions are deferred. A subquery becomes a function of its outer columns. */
final class UntypedConverter extends SqlToRelConverter {
    private static final int MOST_QUERIES = 10_000;

    private static final Config CONFIG = config().withExpand(false)
            .withRemoveSortInSubQuery(false)
            .withAddJsonTypeOperatorEnabled(false)
            .withRelBuilderConfigTransform(
                    builder -> builder.withSimplify(false).withBloat(-1).withSimplifyValues(false));

    /** Answers "unknown" to everything, so that Calcite removes nothing as redundant, and compiles no code to find out. */
    private static final MetadataHandlerProvider NO_METADATA = new MetadataHandlerProvider() {
        @Override
        public <H extends MetadataHandler<?>> H handler(Class<H> handlerClass) {
            return Reflection.newProxy(handlerClass, (proxy, method, arguments) -> null);
        }
    };

    private final SqlText text;
    private final SqlValidator names;
    private final DeferredOperators operators;
    private final Deque<Enclosing> enclosing = new ArrayDeque<>();
    private final Set<Blackboard> grouped = Sets.newIdentityHashSet();
    private final Deque<SqlJoin> joins = new ArrayDeque<>();
    private int queries;

    /** The query around a subquery, and the values that the subquery takes from it. A LATERAL query has tables and no query. */
    private record Enclosing(@Nullable Blackboard query, LateralScope tables, List<RexNode> arguments) {}

    UntypedConverter(SqlText text, SqlValidator names, Prepare.CatalogReader reader, DeferredOperators operators) {
        super(
                (rowType, sql, schemaPath, viewPath) -> {
                    throw new IllegalStateException("there are no views");
                },
                names,
                reader,
                cluster(names.getTypeFactory()),
                call -> null,
                CONFIG);
        this.text = text;
        this.names = names;
        this.operators = operators;
    }

    private static RelOptCluster cluster(RelDataTypeFactory factory) {
        RelOptCluster cluster =
                RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), new RexBuilder(factory));
        cluster.setMetadataQuerySupplier(() -> new RelMetadataQuery(NO_METADATA));
        return cluster;
    }

    RelNode convert(SqlNode query) {
        return convertQueryRecursive(query, false, null).rel;
    }

    /** A WITH query is converted anew for each use, so a chain of them can double at every link. */
    @Override
    protected RelRoot convertQueryRecursive(SqlNode query, boolean top, @Nullable RelDataType targetRowType) {
        checkCount(++queries, query, text);
        return super.convertQueryRecursive(query, top, targetRowType);
    }

    static void checkCount(int queries, SqlNode query, SqlText text) {
        if (queries > MOST_QUERIES) {
            throw text.fault(
                            query.getParserPosition(),
                            ErrorCode.LIMIT_EXCEEDED,
                            "expands to more than " + MOST_QUERIES + " subqueries",
                            "")
                    .toException();
        }
    }

    @Override
    protected void convertFrom(Blackboard query, @Nullable SqlNode from, @Nullable List<String> fieldNames) {
        if (from instanceof SqlJoin join) {
            joins.push(join);
            super.convertFrom(query, from, fieldNames);
            joins.pop();
        } else if (from != null
                && from.getKind() == SqlKind.LATERAL
                && !joins.isEmpty()
                && from.equals(SqlUtil.stripAs(joins.element().getRight()))) {
            List<SqlValidatorNamespace> tables = ((ListScope) names.getJoinScope(joins.element())).getChildren();
            List<RexNode> arguments = new ArrayList<>();
            enclosing.push(new Enclosing(null, new LateralScope(Util.skipLast(tables)), arguments));
            super.convertFrom(query, from, fieldNames);
            enclosing.pop();
            if (!arguments.isEmpty()) {
                query.setRoot(
                        LogicalFilter.create(
                                requireNonNull(query.root),
                                call(operators.of(new Meaning.Lateral(arguments)), List.of())),
                        true);
            }
        } else {
            super.convertFrom(query, from, fieldNames);
        }
    }

    /** Calcite takes a USING column from the first table that has it, where a RIGHT or FULL join may have left a NULL. */
    @Override
    protected RelNode createJoin(Blackboard query, RelNode left, RelNode right, RexNode condition, JoinRelType type) {
        SqlJoin join = joins.element();
        if (join.getConditionType() == JoinConditionType.ON
                || !(hasRightOrFullJoin(join.getLeft()) || hasRightOrFullJoin(join.getRight()))) {
            return super.createJoin(query, left, right, condition, type);
        }
        List<String> columns =
                requireNonNull(names.getNamespace(join)).getRowType().getFieldNames();
        int leftWidth = left.getRowType().getFieldCount();
        RexNode merged = condition.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef first) {
                return call(
                        operators.of(new Meaning.FirstValue()),
                        (first.getIndex() < leftWidth
                                        ? IntStream.range(0, leftWidth)
                                        : IntStream.range(leftWidth, columns.size()))
                                .filter(column -> columns.get(column).equalsIgnoreCase(columns.get(first.getIndex())))
                                .<RexNode>mapToObj(column -> new RexInputRef(column, first.getType()))
                                .toList());
            }
        });
        return LogicalJoin.create(left, right, List.of(), merged, Set.of(), type);
    }

    private static boolean hasRightOrFullJoin(SqlNode from) {
        return from instanceof SqlJoin join
                && (join.getJoinType().generatesNullsOnLeft()
                        || hasRightOrFullJoin(join.getLeft())
                        || hasRightOrFullJoin(join.getRight()));
    }

    @Override
    protected RelNode createAggregate(
            Blackboard query, ImmutableBitSet keys, ImmutableList<ImmutableBitSet> sets, List<AggregateCall> calls) {
        grouped.add(query);
        if (query.root instanceof Project operands) {
            calls.forEach(call -> checkOwnColumns(call, operands));
        }
        if (Set.copyOf(sets).size() < sets.size()) {
            throw text.site()
                    .fault(ErrorCode.INVALID_EXPRESSION, "has the same grouping set twice")
                    .withHint("its groups would be counted twice; write GROUP BY DISTINCT to have each once")
                    .toException();
        }
        return LogicalAggregate.create(
                requireNonNull(query.root), List.of(), keys, ImmutableBitSet.ORDERING.sortedCopy(sets), calls);
    }

    @Override
    protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard query) {
        if (node instanceof SqlIdentifier name) {
            return outerColumn(name, query);
        }
        SqlCall call = (SqlCall) node;
        if (call.getOperator() instanceof Deferred deferred) {
            return deferred.meaning() instanceof Meaning.OuterColumn column
                    ? query.convertExpression(column.name())
                    : call(deferred, operands(call, query));
        }
        // The validator writes the last two for the columns that USING merges.
        return switch (call.getKind()) {
            case EXISTS -> nested(call.operand(0), query);
            case AS -> query.convertExpression(call.operand(0));
            case COALESCE -> call(operators.of(new Meaning.FirstValue()), operands(call, query));
            default -> throw text.invalid(call, "uses an aggregate where there are no groups", "");
        };
    }

    /** In SQL, an aggregate of outer columns alone belongs to the outer query. */
    private void checkOwnColumns(AggregateCall call, Project input) {
        List<RexNode> operands = Lists.transform(call.getArgList(), input.getProjects()::get);
        if (Terms.columnsOf(operands).isEmpty() && usesArgument(operands)) {
            throw text.fault(
                            call.getParserPosition(),
                            ErrorCode.INVALID_EXPRESSION,
                            "aggregates only columns of the outer query inside a subquery, which is not supported",
                            "compute the aggregate in the outer query")
                    .toException();
        }
    }

    private static boolean usesArgument(List<RexNode> values) {
        return values.stream()
                .anyMatch(value ->
                        Deferred.meaningOf(value) instanceof Meaning.Argument || usesArgument(Terms.operands(value)));
    }

    private RexNode nested(SqlNode subquery, Blackboard query) {
        List<RexNode> arguments = new ArrayList<>();
        enclosing.push(new Enclosing(query, new LateralScope(List.of()), arguments));
        RelNode rows = convert(subquery);
        enclosing.pop();
        return call(operators.of(new Meaning.Nested(rows)), arguments);
    }

    /** Null for a column of the query's own tables, which Calcite converts. */
    private @Nullable RexNode outerColumn(SqlIdentifier name, Blackboard query) {
        SqlQualified column = query.scope.fullyQualify(name);
        RexNode argument = argument(column);
        if (argument == null && grouped.contains(query)) {
            // The validator does not look into subqueries for these.
            throw NameFaults.ungrouped(text, name.getParserPosition(), Util.last(name.names));
        }
        return argument;
    }

    private @Nullable RexNode argument(SqlQualified column) {
        Enclosing outer = enclosing.poll();
        if (outer == null) {
            return null;
        }
        Blackboard query = outer.query();
        OptionalInt position = outer.tables().positionOf(column);
        RexNode value;
        if (query != null) {
            value = sees(query, column) ? query.convertExpression(column.identifier) : null;
        } else {
            value = position.isPresent()
                    ? new RexInputRef(position.getAsInt(), Deferred.untyped(typeFactory))
                    : argument(column);
        }
        enclosing.push(outer);
        if (value == null) {
            return null;
        }
        if (!outer.arguments().contains(value)) {
            outer.arguments().add(value);
        }
        return call(operators.of(new Meaning.Argument(outer.arguments().indexOf(value))), List.of());
    }

    private boolean sees(Blackboard query, SqlQualified column) {
        SqlValidatorScope.ResolvedImpl found = new SqlValidatorScope.ResolvedImpl();
        query.scope.resolve(column.prefix(), names.getCatalogReader().nameMatcher(), false, found);
        return found.count() == 1 && found.only().namespace.equals(column.namespace);
    }

    private static List<RexNode> operands(SqlCall call, Blackboard query) {
        return call.getOperandList().stream().map(query::convertExpression).toList();
    }

    private RexNode call(Deferred operator, List<RexNode> operands) {
        return rexBuilder.makeCall(operator.type(typeFactory), operator, operands);
    }
}
