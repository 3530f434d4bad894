package dev.daybook.planner.plan;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.LongMath;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;

/** Skips some rows and passes on the next few. Above a sort, even with projections between, it runs as a top-N. */
public class Limit extends SingleRel implements Described {
    /** The fetch of an OFFSET without a LIMIT. */
    public static final long ALL = Long.MAX_VALUE;

    private final long offset;
    private final long fetch;

    public Limit(RelTraitSet traits, RelNode input, long offset, long fetch) {
        super(input.getCluster(), traits, input);
        checkArgument(offset >= 0 && fetch >= 0, "a negative number of rows");
        this.offset = offset;
        this.fetch = fetch;
    }

    public long offset() {
        return offset;
    }

    public long fetch() {
        return fetch;
    }

    /** How many of the input's rows can matter. */
    public long end() {
        return LongMath.saturatedAdd(offset, fetch);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Limit(traits, sole(inputs), offset, fetch);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("offset", offset).item("fetch", fetch);
    }

    @Override
    public void describe(Map<String, Object> details) {
        if (offset > 0) {
            details.put("skip", offset);
        }
        if (fetch != ALL) {
            details.put("rows", fetch);
        }
    }
}
