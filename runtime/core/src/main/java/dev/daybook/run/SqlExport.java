package dev.daybook.run;

import dev.daybook.planner.export.Origin;
import dev.daybook.planner.export.PlanSql;
import dev.daybook.planner.export.Script;
import dev.daybook.planner.export.SqlTarget;
import dev.daybook.planner.plan.Plan;
import java.util.List;

/** A planned run as SQL for another engine. */
public final class SqlExport {
    private SqlExport() {}

    /** A script that stands alone. What it cannot check in the sources is checked now. */
    public static Script script(PlannedRun planned, SqlTarget target) {
        Plan plan = planned.portable();
        ExportedSources sources = new ExportedSources(target, planned.algebra(), null);
        Script script = write(planned, plan, target, sources);
        EmptyInputs.check(plan.expectations(), planned.request().allowsEmpty(), planned.expressions());
        sources.read(planned.request()).ifPresent(stop -> {
            throw stop.cause();
        });
        return script;
    }

    /** Throws {@code UNSUPPORTED} for what the target cannot compute exactly. It reads no rows. */
    static void check(PlannedRun planned, SqlTarget target) {
        write(planned, planned.portable(), target, (tree, scan) -> new Origin.Listed(List.of()));
    }

    static Script write(PlannedRun planned, Plan plan, SqlTarget target, PlanSql.Origins origins) {
        return PlanSql.write(plan, target, planned.expressions(), origins, planned::destinationName);
    }
}
