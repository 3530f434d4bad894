package dev.daybook.planner.lineage;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Lists;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Allocation;
import dev.daybook.planner.plan.DatasetScan;
import dev.daybook.planner.plan.Lookup;
import dev.daybook.planner.plan.Numbering;
import dev.daybook.planner.plan.SharedRef;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.plan.WindowCall;
import dev.daybook.planner.plan.Windowing;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.SystemColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.metadata.MetadataDef;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Pair;

/** The {@link Origins} of each kind of node. Calcite finds these methods by reflection, and so needs them public. */
public final class OriginHandlers implements MetadataHandler<Origins.Kind> {
    @Override
    public MetadataDef<Origins.Kind> getDef() {
        return Origins.Kind.DEF;
    }

    public Origins origins(DatasetScan scan, RelMetadataQuery query) {
        String dataset = scan.request().table().name();
        List<Derivation> columns = new ArrayList<>();
        for (Column column : Algebra.columns(scan)) {
            String name = column.equals(SourceTable.SLICE) ? SystemColumn.PERIOD.columnName() : column.name();
            columns.add(
                    column.equals(SourceTable.POSITION)
                            ? Derivation.NONE
                            : new Derivation(
                                    ImmutableSetMultimap.of(
                                            new Derivation.Origin(dataset, name, Role.VALUE), operation(query)),
                                    ImmutableSet.of()));
        }
        return new Origins(columns, Derivation.NONE);
    }

    public Origins origins(Values values, RelMetadataQuery query) {
        return new Origins(Collections.nCopies(values.getRowType().getFieldCount(), Derivation.NONE), Derivation.NONE);
    }

    public Origins origins(SharedRef ref, RelMetadataQuery query) {
        return ((PlanOrigins) query).shared(ref.sharedId());
    }

    public Origins origins(Project project, RelMetadataQuery query) {
        Origins input = of(project.getInput(), query);
        List<Derivation> columns = new ArrayList<>();
        for (Pair<RexNode, String> column : project.getNamedProjects()) {
            // Whatever sets the deleted flag selects rows, in the operation that sets it.
            Role role = column.right.equals(SystemColumn.DELETED.columnName()) ? Role.SELECTS : Role.VALUE;
            columns.add(
                    column.left instanceof RexInputRef ref
                            ? input.columns().get(ref.getIndex())
                            : use(column.left, input.columns(), role, query));
        }
        return new Origins(columns, input.rows());
    }

    public Origins origins(Filter filter, RelMetadataQuery query) {
        Origins input = of(filter.getInput(), query);
        return new Origins(
                input.columns(), input.rows().and(use(filter.getCondition(), input.columns(), Role.SELECTS, query)));
    }

    public Origins origins(Sort sort, RelMetadataQuery query) {
        return of(sort.getInput(), query);
    }

    public Origins origins(Union union, RelMetadataQuery query) {
        List<Origins> inputs =
                union.getInputs().stream().map(input -> of(input, query)).toList();
        return new Origins(
                IntStream.range(0, union.getRowType().getFieldCount())
                        .mapToObj(index -> Derivation.of(
                                Lists.transform(inputs, input -> input.columns().get(index))))
                        .toList(),
                Derivation.of(Lists.transform(inputs, Origins::rows)));
    }

    /** Only rows that an operation makes are numbered, so all of their values pass through it. */
    public Origins origins(Numbering numbering, RelMetadataQuery query) {
        Origins input = of(numbering.getInput(), query);
        List<Derivation> columns = new ArrayList<>();
        input.columns().forEach(column -> columns.add(column.usedAs(Role.VALUE, operation(query))));
        columns.add(Derivation.NONE);
        return new Origins(columns, input.rows());
    }

    public Origins origins(Aggregate aggregate, RelMetadataQuery query) {
        Origins input = of(aggregate.getInput(), query);
        List<Integer> keys = aggregate.getGroupSet().asList();
        List<Derivation> columns = new ArrayList<>(Lists.transform(keys, input.columns()::get));
        aggregate.getAggCallList().forEach(call -> columns.add(use(call.getArgList(), input, Role.VALUE, query)));
        return new Origins(columns, input.rows().and(use(keys, input, Role.GROUPS, query)));
    }

    public Origins origins(Windowing windowing, RelMetadataQuery query) {
        Origins input = of(windowing.getInput(), query);
        List<Integer> keys = new ArrayList<>(windowing.window().partition());
        windowing.window().order().forEach(key -> keys.add(key.getFieldIndex()));
        List<Derivation> columns = new ArrayList<>(input.columns());
        for (WindowCall call : windowing.calls()) {
            columns.add(use(call.arguments(), input, Role.VALUE, query).and(use(keys, input, Role.GROUPS, query)));
        }
        return new Origins(columns, input.rows());
    }

    /** A lookup keeps every left row, so what picks the match bears on the right columns alone. */
    public Origins origins(Lookup lookup, RelMetadataQuery query) {
        Origins left = of(lookup.getLeft(), query);
        Origins right = of(lookup.getRight(), query);
        Derivation match = right.rows().and(use(lookup.match().condition(), paired(left, right), Role.MATCHES, query));
        List<Derivation> columns = new ArrayList<>(left.columns());
        right.columns().forEach(column -> columns.add(column.and(match)));
        return new Origins(columns, left.rows());
    }

    public Origins origins(Allocation allocation, RelMetadataQuery query) {
        Origins left = of(allocation.getLeft(), query);
        Origins right = of(allocation.getRight(), query);
        List<Derivation> pair = paired(left, right);
        Allocation.Shares shares = allocation.shares();
        Derivation weight = use(shares.weight(), pair, Role.VALUE, query);
        List<Derivation> columns = new ArrayList<>(pair);
        shares.amounts().forEach(amount -> columns.add(pair.get(amount).and(weight)));
        Derivation match = use(shares.match().condition(), pair, Role.MATCHES, query);
        return new Origins(columns, Derivation.of(List.of(left.rows(), right.rows(), match)));
    }

    private static List<Derivation> paired(Origins left, Origins right) {
        return Stream.concat(left.columns().stream(), right.columns().stream()).toList();
    }

    private static Derivation use(List<Integer> columns, Origins input, Role role, RelMetadataQuery query) {
        return Derivation.of(Lists.transform(columns, input.columns()::get)).usedAs(role, operation(query));
    }

    private static Derivation use(RexNode value, List<Derivation> columns, Role role, RelMetadataQuery query) {
        IdentityHashMap<RexNode, Derivation> known = new IdentityHashMap<>();
        return derive(value, columns, role, operation(query), known).usedAs(role, operation(query));
    }

    /** Expressions share subexpressions, and would take exponential time as trees. */
    private static Derivation derive(
            RexNode node,
            List<Derivation> columns,
            Role role,
            int operation,
            IdentityHashMap<RexNode, Derivation> known) {
        if (node instanceof RexInputRef ref) {
            return columns.get(ref.getIndex());
        }
        Derivation result = known.get(node);
        if (result == null) {
            List<RexNode> operands = Terms.operands(node);
            List<Derivation> parts = new ArrayList<>();
            for (int index = 0; index < operands.size(); index++) {
                Derivation part = derive(operands.get(index), columns, role, operation, known);
                boolean chooses =
                        role == Role.VALUE && node.isA(SqlKind.CASE) && index % 2 == 0 && index + 1 < operands.size();
                parts.add(chooses ? part.usedAs(Role.SELECTS, operation) : part);
            }
            result = Derivation.of(parts);
            known.put(node, result);
        }
        return result;
    }

    private static Origins of(RelNode node, RelMetadataQuery query) {
        return ((PlanOrigins) query).origins(node);
    }

    private static int operation(RelMetadataQuery query) {
        return ((PlanOrigins) query).operation();
    }
}
