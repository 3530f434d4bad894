package dev.daybook.planner.lineage;

import java.util.List;
import org.apache.calcite.linq4j.tree.Types;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.Metadata;
import org.apache.calcite.rel.metadata.MetadataDef;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

/**
 * What lies behind a node's result.
 *
 * @param columns one for each of its columns
 * @param rows what decides which rows it has
 */
public record Origins(List<Derivation> columns, Derivation rows) {
    /** Calcite's own column origins tell neither the operations on the way nor the columns that only select. */
    public interface Kind extends Metadata {
        MetadataDef<Kind> DEF = MetadataDef.of(Kind.class, Handler.class, Types.lookupMethod(Kind.class, "origins"));

        Origins origins();
    }

    /** Answers for any node. */
    public interface Handler extends MetadataHandler<Kind> {
        Origins origins(RelNode node, RelMetadataQuery query);

        @Override
        default MetadataDef<Kind> getDef() {
            return Kind.DEF;
        }
    }
}
