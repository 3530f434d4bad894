package dev.daybook.adapters.substrait;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.standard.StandardQuery;
import dev.daybook.planner.type.Column;
import io.substrait.expression.AggregateFunctionInvocation;
import io.substrait.expression.Expression;
import io.substrait.extension.SimpleExtension;
import io.substrait.plan.Plan;
import io.substrait.plan.PlanProtoConverter;
import io.substrait.relation.AbstractWriteRel;
import io.substrait.relation.NamedScan;
import io.substrait.relation.NamedWrite;
import io.substrait.relation.Rel;
import io.substrait.relation.VirtualTableScan;
import io.substrait.type.NamedStruct;
import io.substrait.type.TypeCreator;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** A run as a Substrait plan. Each query is a root that creates the table {@code queries.NAME}, and they run in order. */
public final class Substrait {
    /** Names the extension that declares Daybook's functions. */
    public static final String URN = "extension:dev.daybook:functions";

    private Substrait() {}

    /** Substrait's standard functions and Daybook's: what a reader of the plans needs. */
    public static SimpleExtension.ExtensionCollection extensions() {
        return SubstraitExpressions.EXTENSIONS;
    }

    /** Throws {@code UNSUPPORTED} for a function that the extension does not declare. */
    public static io.substrait.proto.Plan plan(List<StandardQuery> queries) {
        return new PlanProtoConverter(extensions())
                .toProto(Plan.builder()
                        .roots(Lists.transform(queries, Substrait::root))
                        .build());
    }

    /** The plan in Protobuf's JSON form. */
    public static String json(List<StandardQuery> queries) {
        try {
            return JsonFormat.printer().print(plan(queries));
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Plan.Root root(StandardQuery query) {
        Rel write = NamedWrite.builder()
                .input(rel(query.rows()))
                .addNames(StandardQuery.QUERIES, query.name())
                .tableSchema(schema(query.rows()))
                .operation(AbstractWriteRel.WriteOp.CTAS)
                .createMode(AbstractWriteRel.CreateMode.REPLACE_IF_EXISTS)
                .outputMode(AbstractWriteRel.OutputMode.NO_OUTPUT)
                .build();
        return Plan.Root.builder()
                .input(write)
                .names(Column.names(query.columns()))
                .build();
    }

    private static Rel rel(RelNode node) {
        List<Rel> inputs = node.getInputs().stream().map(Substrait::rel).toList();
        if (node instanceof TableScan scan) {
            return NamedScan.builder()
                    .names(scan.getTable().getQualifiedName())
                    .initialSchema(schema(scan))
                    .build();
        } else if (node instanceof Project project) {
            return io.substrait.relation.Project.builder()
                    .input(inputs.get(0))
                    .expressions(SubstraitExpressions.of(project.getProjects()))
                    .remap(Rel.Remap.offset(
                            project.getInput().getRowType().getFieldCount(),
                            project.getProjects().size()))
                    .build();
        } else if (node instanceof Filter filter) {
            return io.substrait.relation.Filter.builder()
                    .input(inputs.get(0))
                    .condition(SubstraitExpressions.of(filter.getCondition()))
                    .build();
        } else if (node instanceof Join join) {
            return io.substrait.relation.Join.builder()
                    .left(inputs.get(0))
                    .right(inputs.get(1))
                    .condition(SubstraitExpressions.of(join.getCondition()))
                    .joinType(io.substrait.relation.Join.JoinType.valueOf(
                            join.getJoinType().name()))
                    .build();
        } else if (node instanceof Aggregate aggregate) {
            return aggregate(aggregate, inputs.get(0));
        } else if (node instanceof Sort sort) {
            return io.substrait.relation.Sort.builder()
                    .input(inputs.get(0))
                    .sortFields(Lists.transform(
                            sort.getSortExps(),
                            key -> SubstraitExpressions.sortField(
                                    new RexFieldCollation(key, Set.of(SqlKind.NULLS_LAST)))))
                    .build();
        } else if (node instanceof Union) {
            return io.substrait.relation.Set.builder()
                    .inputs(inputs)
                    .setOp(io.substrait.relation.Set.SetOp.UNION_ALL)
                    .build();
        }
        checkArgument(
                node instanceof org.apache.calcite.rel.core.Values,
                "not a node of the standard form: %s",
                node.getRelTypeName());
        return VirtualTableScan.builder().initialSchema(schema(node)).build();
    }

    private static Rel aggregate(Aggregate node, Rel input) {
        Function<Integer, RexNode> column = index -> Algebra.field(node.getInput(), index);
        var aggregate = io.substrait.relation.Aggregate.builder()
                .input(input)
                .addGroupings(io.substrait.relation.Aggregate.Grouping.builder()
                        .expressions(SubstraitExpressions.of(
                                Lists.transform(node.getGroupSet().asList(), column::apply)))
                        .build());
        for (AggregateCall call : node.getAggCallList()) {
            RexNode argument = column.apply(call.getArgList().get(0));
            SqlKind kind = call.getAggregation().getKind();
            aggregate.addMeasures(io.substrait.relation.Aggregate.Measure.builder()
                    .function(AggregateFunctionInvocation.builder()
                            .declaration(extensions()
                                    .getAggregateFunction(SubstraitExpressions.anchor(kind, List.of(argument))))
                            .addArguments(SubstraitExpressions.of(argument))
                            .options(SubstraitExpressions.options(kind))
                            .outputType(SubstraitExpressions.resultType(kind, call.getType()))
                            .aggregationPhase(Expression.AggregationPhase.INITIAL_TO_RESULT)
                            .invocation(Expression.AggregationInvocation.ALL)
                            .build())
                    .build());
        }
        return aggregate.build();
    }

    private static NamedStruct schema(RelNode node) {
        List<Column> columns = Algebra.columns(node);
        return NamedStruct.of(
                Column.names(columns),
                TypeCreator.REQUIRED.struct(columns.stream().map(column -> SubstraitExpressions.type(column.type()))));
    }
}
