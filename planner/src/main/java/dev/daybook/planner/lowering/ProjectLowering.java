package dev.daybook.planner.lowering;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.definition.Allocate;
import dev.daybook.planner.definition.Append;
import dev.daybook.planner.definition.Assert;
import dev.daybook.planner.definition.Copy;
import dev.daybook.planner.definition.DatasetReference;
import dev.daybook.planner.definition.Delete;
import dev.daybook.planner.definition.Operation;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.PeriodWindow;
import dev.daybook.planner.definition.Project;
import dev.daybook.planner.definition.Summarize;
import dev.daybook.planner.definition.TemporalMode;
import dev.daybook.planner.definition.Unreadable;
import dev.daybook.planner.definition.Update;
import dev.daybook.planner.definition.Workspace;
import dev.daybook.planner.dialect.Dialect;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.Checking;
import dev.daybook.planner.plan.Expectation;
import dev.daybook.planner.plan.Plan;
import dev.daybook.planner.plan.SharedRef;
import dev.daybook.planner.plan.Tree;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.SystemColumn;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Lowers a project's operations one after another, and cuts the result into trees. */
public final class ProjectLowering {
    /** Calcite walks trees recursively, and its planner is slower than linear in their size. */
    private static final int MAX_OPERATIONS_IN_A_TREE = 25;

    private final Project project;
    private final Session session;
    private final DatasetLowering datasets;
    private final SummarizeLowering summaries;
    private final List<Tree> trees = new ArrayList<>();
    private final List<Expectation> expectations = new ArrayList<>();
    private final Function<Witness, ProjectLowering> watched;
    private List<String> naturalKey = List.of();
    private @Nullable Rows lastRows;
    private int firstUnshared;
    private int sharedTrees;

    public ProjectLowering(
            Algebra algebra, Workspace workspace, Project project, SourceCatalog catalog, RunContext run) {
        this(algebra, workspace, project, catalog, run, Witness.NONE);
    }

    private ProjectLowering(
            Algebra algebra,
            Workspace workspace,
            Project project,
            SourceCatalog catalog,
            RunContext run,
            Witness witness) {
        this.watched = other -> new ProjectLowering(algebra, workspace, project, catalog, run, other);
        this.project = project;
        Dialect dialect = new Dialect(algebra.expressions(), project.selectors(), run.startedAt());
        this.session = new Session(algebra, dialect, run, new Checks(), witness);
        this.datasets = new DatasetLowering(session, workspace, catalog);
        this.summaries =
                new SummarizeLowering(session, project.input().datasetId().value());
    }

    /**
     * The plan of a run. An instance makes one plan.
     *
     * @throws DaybookException with every fault found
     */
    public Plan plan() {
        return plan(false);
    }

    /** A plan with a tree for each operation, which also counts the rows that each affects. */
    public Plan instrumentedPlan() {
        return plan(true);
    }

    /**
     * A plan whose last tree has what an output would write, or the active rows after any other operation. Earlier outputs are
     * left out, and lookups and assertions are not.
     *
     * @param operation null for the last output
     */
    public Plan preview(@Nullable Integer operation) {
        List<Operation> all = project.operations();
        int last = operation != null
                ? operation
                : all.stream()
                        .filter(Output.class::isInstance)
                        .mapToInt(each -> each.header().number())
                        .max()
                        .orElse(all.size());
        if (last > all.size()) {
            throw Fault.of(ErrorCode.INVALID_CALL, "project \"" + project.id() + "\" has no operation " + last)
                    .withHint("Its last is " + all.size() + ", and 0 is its input.")
                    .toException();
        }
        Rows rows = input();
        for (Operation each : all.subList(0, last)) {
            rows = each instanceof Output
                    ? rows
                    : lower(each, bounded(rows, each.header().number()));
        }
        RelNode result = (last > 0 && all.get(last - 1) instanceof Output output)
                ? OutputLowering.lower(output, rows, session)
                : session.algebra()
                        .project(
                                rows.where(rows.activeAnd(session.expressions().bool(true)))
                                        .node(),
                                rows.names().stream().map(rows::value).toList(),
                                rows.names());
        if (Checking.occursIn(result)) {
            // In a tree of their own, the lookups see every row, however soon the query has had enough.
            trees.add(new Tree(
                    result, new Tree.Span(Math.min(firstUnshared, last), last), new Tree.Shared(++sharedTrees)));
            result = session.algebra().sharedRef(sharedTrees, result.getRowType());
        }
        trees.add(Tree.returning(result));
        return finished();
    }

    /** The references that were resolved in making the plan. */
    public List<DatasetRead> reads() {
        return List.copyOf(datasets.reads());
    }

    /** Lowers the project for the sake of one output's columns. */
    public Draft draft(Output output) {
        Faults faults = new Faults();
        faults.attempt(this::plan);
        List<Column> columns = trees.stream()
                .filter(tree -> tree.target() instanceof Tree.Written written
                        && written.output().equals(output))
                .flatMap(tree -> Algebra.columns(tree.root()).stream())
                .toList();
        return new Draft(
                columns, session.checks().doubtfulNames(), faults.list().size(), reads());
    }

    private Plan plan(boolean instrumented) {
        Rows rows = input();
        if (instrumented) {
            rows = count(rows, 0);
        }
        for (Operation operation : project.operations()) {
            int number = operation.header().number();
            rows = lower(operation, bounded(rows, number));
            if (instrumented && !isBranch(operation)) {
                rows = count(rows, number);
            }
        }
        lastRows = rows;
        int last = project.operations().size();
        if (last == 0 || !isBranch(project.operations().get(last - 1))) {
            // No output reads these rows, but their lookups are still checked.
            share(rows, last);
        }
        return finished();
    }

    /** A lowering of the same run, whose rows also have the columns that a witness adds. */
    ProjectLowering watchedBy(Witness witness) {
        return watched.apply(witness);
    }

    Session session() {
        return session;
    }

    /** The rows after the last operation, once a plan has been made. */
    Rows lastRows() {
        return requireNonNull(lastRows);
    }

    Plan finished() {
        session.dialect().faultsOfUnusedSelectors(site(project.id())).forEach(session.checks()::add);
        session.checks().throwIfAny();
        expectations.addAll(datasets.previousPeriods());
        return new Plan(trees, expectations);
    }

    /** The rows for an operation, which starts a new tree if the current one is large. */
    Rows bounded(Rows rows, int operation) {
        return operation - firstUnshared >= MAX_OPERATIONS_IN_A_TREE ? share(rows, operation - 1) : rows;
    }

    Rows input() {
        Site site = site(project.input().datasetId());
        Optional<DatasetLowering.Loaded> loaded = datasets.load(project.input(), site);
        if (loaded.isPresent()) {
            expectations.addAll(loaded.get().expectations(true));
            naturalKey = loaded.get().dataset().naturalKeyColumns();
            return loaded.get().rows();
        }
        session.checks().doubtAllNames();
        RelDataType rowType =
                CalciteTypes.rowType(session.expressions().rexBuilder().getTypeFactory(), Rows.systemColumns());
        return new Rows(session.algebra(), session.algebra().empty(rowType), Rows.systemColumns());
    }

    Rows lower(Operation operation, Rows rows) {
        if (operation instanceof Update update) {
            return UpdateLowering.lower(update, rows, session, datasets);
        } else if (operation instanceof Copy copy) {
            return UpdateLowering.lower(copy, share(rows, copy.header().number() - 1), session, datasets);
        } else if (operation instanceof Allocate allocate) {
            return AllocateLowering.lower(
                    allocate, share(rows, allocate.header().number() - 1), session, datasets);
        } else if (operation instanceof Assert assertion) {
            return branch(
                    assertion, rows, (read, span) -> AssertLowering.lower(assertion, read, naturalKey, span, session));
        } else if (operation instanceof Delete delete) {
            return DeleteLowering.lower(delete, rows, session);
        } else if (operation instanceof Summarize summarize) {
            return summaries.lower(summarize, share(rows, summarize.header().number() - 1));
        } else if (operation instanceof Append append) {
            return append(append, rows);
        } else if (operation instanceof Output output) {
            return branch(
                    output,
                    rows,
                    (read, span) ->
                            new Tree(OutputLowering.lower(output, read, session), span, new Tree.Written(output)));
        }
        check((Unreadable) operation, rows);
        return rows;
    }

    private void check(Unreadable operation, Rows rows) {
        operation.assignedColumns().forEach(session.checks()::doubt);
        Operation remainder = operation.remainder();
        if (remainder instanceof Output output) {
            // It gets no tree, since it has no destination to check.
            OutputLowering.lower(output, rows, session);
        } else if (remainder != null) {
            session.checks().inPart(() -> lower(remainder, rows));
        }
    }

    private Site site(Text text) {
        return new Site(0, "project \"" + project.id() + "\"", text);
    }

    private Rows append(Append append, Rows rows) {
        Text id = append.source().datasetId();
        Site site = append.header().site(id);
        if (id.value().equals(project.input().datasetId().value()) && !isOtherPeriod(append.source())) {
            session.checks()
                    .add(site.fault(ErrorCode.SELF_APPEND, "appends \"" + id + "\", which is the project's own input")
                            .withHint("Each of its rows would be counted twice."));
        } else {
            Optional<DatasetLowering.Loaded> source = datasets.load(append.source(), site);
            if (source.isPresent()) {
                expectations.addAll(source.get().expectations(false));
                return AppendLowering.lower(append, source.get(), rows, session);
            }
        }
        AppendLowering.declaredColumns(append).forEach(session.checks()::doubt);
        return rows;
    }

    private static boolean isBranch(Operation operation) {
        return operation instanceof Output || operation instanceof Assert;
    }

    /** Ends a tree at an operation that reads the working rows and leaves them as they are. */
    private Rows branch(Operation operation, Rows rows, BiFunction<Rows, Tree.Span, Tree> lowering) {
        int number = operation.header().number();
        Rows read = number == project.operations().size() ? rows : share(rows, number - 1);
        trees.add(lowering.apply(read, new Tree.Span(firstUnshared, number)));
        firstUnshared = number + 1;
        return read;
    }

    /** Whether a second reference to the input reads none of the input's rows. */
    private boolean isOtherPeriod(DatasetReference source) {
        return EnumSet.of(source.window(), project.input().window())
                        .equals(EnumSet.of(PeriodWindow.CURRENT, PeriodWindow.PREVIOUS))
                && datasets.reads().stream()
                        .limit(1)
                        .allMatch(input -> input.dataset().temporalMode() == TemporalMode.PERIOD);
    }

    private Rows count(Rows rows, int number) {
        Rows shared = share(rows, number);
        RexNode affected = session.expressions()
                .compare(SqlKind.EQUALS, shared.value(SystemColumn.OPERATION_SEQ), session.integer(number));
        RelNode counted = session.algebra().narrow(shared.where(affected).node(), ImmutableBitSet.of());
        trees.add(new Tree(counted, new Tree.Span(number, number), new Tree.Counted()));
        return shared;
    }

    /** Ends the current tree after the given operation, and starts the next from its rows. */
    private Rows share(Rows rows, int lastOperation) {
        if (rows.node() instanceof SharedRef) {
            return rows;
        }
        RelNode root = rows.exactNode();
        trees.add(new Tree(root, new Tree.Span(firstUnshared, lastOperation), new Tree.Shared(++sharedTrees)));
        firstUnshared = lastOperation + 1;
        return rows.withNode(session.algebra().sharedRef(sharedTrees, root.getRowType()));
    }
}
