package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import dev.daybook.adapters.io.RemoteTable;
import dev.daybook.planner.definition.Operation;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.SystemFaults;
import dev.daybook.planner.period.Calendars;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.resolver.PathTemplate;
import dev.daybook.planner.type.Column;
import dev.daybook.source.FileCatalog;
import dev.daybook.source.Formats;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The database table that an output writes.
 *
 * @param periods the values of {@code _period} that a run replaces; none in a run with no period
 * @param straddling the periods that share days with the run's, and are not inside it
 */
record TableDestination(Site site, RemoteTable table, List<String> periods, List<String> straddling) {
    /** Each table destination by operation. Those at fault are left out, after noting why. */
    static Map<Integer, TableDestination> of(Project project, Planning planning, FileCatalog sources, Faults faults) {
        Map<Integer, TableDestination> destinations = new LinkedHashMap<>();

        for (Operation operation : project.operations()) {
            if (operation instanceof Output output && output.datasourceId() != null) {
                faults.attempt(() -> of(output, project, planning)).ifPresent(destination -> {
                    destinations.values().stream()
                            .filter(destination::isSameAs)
                            .findFirst()
                            .ifPresent(earlier -> faults.add(destination.invalid(
                                    "which operation " + earlier.site().operation() + " writes too")));
                    destinations.put(output.header().number(), destination);
                    sources.readerOf(destination.table())
                            .ifPresent(dataset -> faults.add(
                                    destination.invalid("where the run reads dataset \"" + dataset.id() + "\"")));
                });
            }
        }
        return destinations;
    }

    private static TableDestination of(Output output, Project project, Planning planning) {
        Site site = output.header().site(requireNonNull(output.destination()));
        Period run = planning.context().period();
        Calendars calendars = planning.workspace().calendars();
        TableDestination destination = new TableDestination(
                site,
                new RemoteTable(
                        planning.workspace().datasource(requireNonNull(output.datasourceId())),
                        PathTemplate.expand(site, Destination.tokens(project, run)),
                        planning.root()),
                run == null ? List.of() : calendars.identifiersWithin(run),
                run == null
                        ? List.of()
                        : calendars.overlapping(run).stream()
                                .filter(other -> !run.contains(other))
                                .map(Period::identifier)
                                .toList());
        try {
            Formats.databases().checkAddress(destination.table());
        } catch (DaybookException e) {
            throw site.adopt(e);
        }
        return destination;
    }

    boolean isSameAs(TableDestination other) {
        return Formats.databases().isSame(table, other.table);
    }

    /** Notes why the table cannot take these columns, if it cannot. */
    void check(List<Column> columns, Faults faults) {
        try {
            Formats.databases().writer(table, columns).close();
        } catch (IOException e) {
            faults.addAll(site.adopt(SystemFaults.writing(table.name(), e)).faults());
        } catch (DaybookException e) {
            faults.addAll(site.adopt(e).faults());
        }
    }

    Fault invalid(String clause) {
        return site.fault(ErrorCode.INVALID_DEFINITION, "writes " + table.name() + ", " + clause);
    }
}
