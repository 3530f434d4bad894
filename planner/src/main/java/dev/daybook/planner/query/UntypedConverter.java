package dev.daybook.planner.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import com.google.common.reflect.Reflection;
import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.error.ErrorCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidator;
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
    private int queries;

    /** The query around a subquery, and the values that the subquery takes from it. */
    private record Enclosing(Blackboard query, List<RexNode> arguments) {}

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
        if (++queries > MOST_QUERIES) {
            throw text.fault(
                            query.getParserPosition(),
                            ErrorCode.LIMIT_EXCEEDED,
                            "expands to more than " + MOST_QUERIES + " subqueries",
                            "")
                    .toException();
        }
        return super.convertQueryRecursive(query, top, targetRowType);
    }

    @Override
    protected RelNode createAggregate(
            Blackboard query, ImmutableBitSet keys, ImmutableList<ImmutableBitSet> sets, List<AggregateCall> calls) {
        grouped.add(query);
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

    private RexNode nested(SqlNode subquery, Blackboard query) {
        List<RexNode> arguments = new ArrayList<>();
        enclosing.push(new Enclosing(query, arguments));
        RelNode rows = convert(subquery);
        enclosing.pop();
        return call(operators.of(new Meaning.Nested(rows)), arguments);
    }

    /** Null for a column of the query's own tables, which Calcite converts. */
    private @Nullable RexNode outerColumn(SqlIdentifier name, Blackboard query) {
        SqlQualified column = query.scope.fullyQualify(name);
        Enclosing outer = enclosing.peek();
        if (outer == null || !sees(outer.query(), column)) {
            if (grouped.contains(query)) {
                // The validator does not look into subqueries for these.
                throw NameFaults.ungrouped(text, name.getParserPosition(), Util.last(name.names));
            }
            return null;
        }
        enclosing.pop();
        RexNode value = outer.query().convertExpression(column.identifier);
        enclosing.push(outer);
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
