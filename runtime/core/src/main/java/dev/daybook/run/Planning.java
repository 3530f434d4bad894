package dev.daybook.run;

import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.lowering.RunContext;
import dev.daybook.planner.plan.Algebra;
import java.nio.file.Path;

/**
 * What a run is planned against.
 *
 * @param anyPeriod whether the context's period only stands for some period
 * @param byDefinitions whether only columns are wanted, and from the definitions wherever those tell them
 */
record Planning(
        Path root,
        Workspace workspace,
        Registry registry,
        Algebra algebra,
        RunContext context,
        boolean anyPeriod,
        boolean byDefinitions) {
    Planning(
            Path root, Workspace workspace, Registry registry, Algebra algebra, RunContext context, boolean anyPeriod) {
        this(root, workspace, registry, algebra, context, anyPeriod, false);
    }

    Planning forAnyPeriod() {
        return new Planning(root, workspace, registry, algebra, context, true, byDefinitions);
    }
}
