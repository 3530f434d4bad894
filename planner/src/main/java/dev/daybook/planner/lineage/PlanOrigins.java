package dev.daybook.planner.lineage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Workings;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.ReflectiveRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

/** A metadata query that goes through a plan's trees in order, so that each finds the answers for those that it reads. */
public final class PlanOrigins extends RelMetadataQuery {
    /** Proxies, because Janino would take longer to generate handlers than they take to run. */
    private static final MetadataHandlerProvider HANDLERS = new ProxyingMetadataHandlerProvider(
            ReflectiveRelMetadataProvider.reflectiveSource(new OriginHandlers(), Origins.Handler.class));

    private final Origins.Handler handler = HANDLERS.handler(Origins.Handler.class);
    private final Map<Integer, Origins> shared = new HashMap<>();
    private int operation;

    /** What lies behind an output. */
    public record Written(Output output, List<String> names, Origins origins) {}

    private PlanOrigins() {
        super(HANDLERS);
    }

    /** The plan must be {@linkplain ProjectLowering#instrumentedPlan one with a tree for each operation}. */
    public static List<Written> of(Project project, Plan plan) {
        PlanOrigins query = new PlanOrigins();
        List<Written> outputs = new ArrayList<>();
        for (Tree tree : plan.trees()) {
            query.operation = tree.span().last();
            List<String> names = tree.root().getRowType().getFieldNames();
            if (tree.target() instanceof Tree.Shared target) {
                query.shared.put(target.id(), query.withFormulas(project, names, query.origins(tree.root())));
            } else if (tree.target() instanceof Tree.Written written) {
                outputs.add(new Written(written.output(), names, query.origins(tree.root())));
            }
        }
        return outputs;
    }

    private Origins withFormulas(Project project, List<String> names, Origins origins) {
        Map<String, String> texts =
                operation == 0 ? Map.of() : Workings.of(project.operations().get(operation - 1));
        List<Derivation> columns = new ArrayList<>(origins.columns());
        for (int index = 0; index < names.size(); index++) {
            String text = texts.get(Column.key(names.get(index)));
            if (text != null) {
                Derivation.Formula formula = new Derivation.Formula(operation, names.get(index), text);
                columns.set(
                        index,
                        columns.get(index).and(new Derivation(ImmutableSetMultimap.of(), ImmutableSet.of(formula))));
            }
        }
        return new Origins(columns, origins.rows());
    }

    Origins origins(RelNode node) {
        return handler.origins(node, this);
    }

    Origins shared(int id) {
        return requireNonNull(shared.get(id));
    }

    /** The one that the current tree computes. */
    int operation() {
        return operation;
    }
}
