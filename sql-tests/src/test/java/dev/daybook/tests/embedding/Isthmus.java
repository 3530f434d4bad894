package dev.daybook.tests.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import dev.daybook.adapters.substrait.Substrait;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.host.Formula;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.standard.StandardQuery;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.DaybookTypeSystem;
import io.substrait.expression.Expression;
import io.substrait.isthmus.ConverterProvider;
import io.substrait.isthmus.SubstraitRelNodeConverter;
import io.substrait.isthmus.SubstraitToCalcite;
import io.substrait.isthmus.expression.ExpressionRexConverter;
import io.substrait.plan.ProtoPlanConverter;
import io.substrait.relation.NamedWrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.RelBuilder;

/** Reads a Substrait plan as its consumer would: with isthmus, and a binding for each of Daybook's functions. */
public final class Isthmus extends ConverterProvider {
    /** A plan does not say where its calls were written. */
    public static final Site SITE = new Site(0, "the plan", new Text("", "", Location.NOWHERE));

    private Isthmus() {
        super(Substrait.extensions(), CalciteTypes.newFactory());
    }

    /** The plan's queries, with the purposes of those that it was written from. */
    public static List<StandardQuery> read(String json, List<StandardQuery> written)
            throws InvalidProtocolBufferException {
        io.substrait.proto.Plan.Builder plan = io.substrait.proto.Plan.newBuilder();
        JsonFormat.parser().merge(json, plan);
        SubstraitToCalcite converter = new SubstraitToCalcite(new Isthmus());
        List<StandardQuery> queries = new ArrayList<>();
        for (var root : new ProtoPlanConverter(Substrait.extensions())
                .from(plan.build())
                .getRoots()) {
            NamedWrite write = (NamedWrite) root.getInput();
            RelNode rows = converter.convert(write.getInput());
            rows = LogicalProject.create(
                    rows,
                    List.of(),
                    rows.getCluster().getRexBuilder().identityProjects(rows.getRowType()),
                    root.getNames(),
                    Set.of());
            StandardQuery original = written.get(queries.size());
            assertThat(write.getNames()).containsExactly(StandardQuery.QUERIES, original.name());
            assertThat(Algebra.columns(rows)).isEqualTo(original.columns());
            queries.add(new StandardQuery(original.name(), rows, original.purpose()));
        }
        assertThat(queries).hasSameSizeAs(written);
        return queries;
    }

    @Override
    public RelBuilder getRelBuilder(CalciteSchema schema) {
        return RelBuilder.create(Frameworks.newConfigBuilder()
                        .defaultSchema(schema.plus())
                        .typeSystem(new DaybookTypeSystem())
                        .build())
                .transform(config -> config.withSimplify(false).withBloat(-1));
    }

    @Override
    public ExpressionRexConverter getExpressionRexConverter(SubstraitRelNodeConverter relations) {
        RexBuilder builder = new RexBuilder(getTypeFactory());
        ExpressionRexConverter converter =
                new ExpressionRexConverter(
                        getTypeFactory(),
                        getScalarFunctionConverter(),
                        getWindowFunctionConverter(),
                        getTypeConverter()) {
                    @Override
                    public RexNode visit(
                            Expression.ScalarFunctionInvocation call, SubstraitRelNodeConverter.Context context) {
                        if (!call.declaration().urn().equals(Substrait.URN)) {
                            return super.visit(call, context);
                        }
                        return builder.makeCall(
                                getTypeConverter().toCalcite(getTypeFactory(), call.outputType()),
                                Formula.operator(
                                        Ascii.toUpperCase(call.declaration().name()), SITE),
                                call.arguments().stream()
                                        .skip(1)
                                        .map(operand -> ((Expression) operand).accept(this, context))
                                        .toList());
                    }
                };
        converter.setRelNodeConverter(relations);
        return converter;
    }
}
