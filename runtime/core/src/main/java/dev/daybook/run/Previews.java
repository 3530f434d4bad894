package dev.daybook.run;

import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.lowering.RunContext;
import dev.daybook.planner.lowering.SourceCatalog;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.query.TableName;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/** Plans a project for a query or a scenario, which reads its rows and writes nothing. */
public final class Previews {
    private final Path root;
    private final Supplier<Workspace> definitions;
    private final Supplier<CatalogSnapshot> catalog;

    public Previews(Path root, Supplier<Workspace> definitions, Supplier<CatalogSnapshot> catalog) {
        this.root = root;
        this.definitions = definitions;
        this.catalog = catalog;
    }

    /** The plan's last tree has the rows. */
    public Plan plan(TableName.Pipeline name, Algebra algebra, LocalDateTime now) {
        Workspace workspace = definitions.get();
        Project project = workspace.project(name.project());
        Faults faults = new Faults();
        faults.addAll(workspace.faultsFor(name.project()));
        faults.throwIfAny();
        Period period = name.period() == null ? null : workspace.calendars().parse(name.period());
        RunContext context = new RunContext(period, null, now, UUID.randomUUID().getMostSignificantBits());
        Planning planning =
                new Planning(root, workspace, new Registry(root, catalog, List.of(), false), algebra, context, false);
        return new ProjectSources(planning, project, new Forecast(planning), false)
                .lowering()
                .preview(name.operation());
    }

    /**
     * A project's datasets, for a scenario.
     *
     * @param shapes tells their columns, and needs files only where the definitions do not
     */
    public record Sources(SourceCatalog actual, SourceCatalog shapes) {}

    public Sources sources(Project project, Algebra algebra, RunContext context) {
        Registry registry = new Registry(root, catalog, List.of(), false);
        Planning actual = new Planning(root, definitions.get(), registry, algebra, context, false);
        Planning shapes = new Planning(root, definitions.get(), registry, algebra, context, true, true);
        return new Sources(
                new ProjectSources(actual, project, new Forecast(actual), false),
                new ProjectSources(shapes, project, new Forecast(shapes), true));
    }
}
