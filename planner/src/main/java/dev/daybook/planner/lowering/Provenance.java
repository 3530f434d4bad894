package dev.daybook.planner.lowering;

import static java.util.Objects.requireNonNull;

import dev.daybook.planner.definition.Header;
import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.plan.SourceTable;
import dev.daybook.planner.plan.Terms;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Has each row carry its own history in hidden columns. A copy inherits them, and so carries its original's too. Nothing
 * here depends on the number that an added row is given, which differs between executions.
 */
final class Provenance implements Witness {
    private static final Set<String> VALIDITY = Set.of(PeriodConditions.VALID_FROM, PeriodConditions.VALID_TO);

    private final Map<String, Note> notes = new HashMap<>();
    private final Map<Integer, Rows> members = new HashMap<>();
    private final Map<Integer, Driver> drivers = new HashMap<>();

    /** What an allocation splits by. Its expressions read the working columns named, and then the join's. */
    record Driver(List<String> workingColumns, Joined join, RexNode weight) {
        /** The positions of the working columns that decide a row's matches and their weights. */
        ImmutableBitSet basis() {
            return Terms.columnsOf(List.of(weight, join.condition())).get(0, workingColumns.size());
        }
    }

    /** By the names of their columns. */
    Map<String, Note> notes() {
        return notes;
    }

    /** The rows that an operation makes groups of. */
    Rows members(int operation) {
        return requireNonNull(members.get(operation));
    }

    Driver driver(int operation) {
        return requireNonNull(drivers.get(operation));
    }

    /** A name for a new hidden column. */
    String declare(Note note) {
        String name = Note.COLUMN_PREFIX + notes.size();
        notes.put(name, note);
        return name;
    }

    @Override
    public Rows loaded(DatasetRead read, Rows rows, Session session) {
        RexNode position = Algebra.field(rows.node(), rows.columns().size());
        List<Column> columns = new ArrayList<>(rows.columns());
        List<RexNode> values = rows.values();
        columns.add(new Column(declare(Note.of(read.operation(), Note.Kind.POSITION)), ColumnType.INTEGER));
        values.add(position);
        for (String name : read.dataset().naturalKeyColumns()) {
            rows.find(name).filter(key -> !key.type().equals(ColumnType.NESTED)).ifPresent(key -> {
                columns.add(new Column(declare(new Note(read.operation(), Note.Kind.KEY, "", key.name())), key.type()));
                values.add(rows.value(name));
            });
        }
        List<String> names = new ArrayList<>(Column.names(columns));
        names.add(SourceTable.POSITION.name());
        values.add(position);
        return new Rows(session.algebra(), session.algebra().project(rows.node(), values, names), columns);
    }

    @Override
    public List<Supplied> grouped(Header header, Rows rows, GroupingLowering grouping, Session session) {
        members.put(header.number(), rows);
        List<Supplied> more = new ArrayList<>();
        for (Scope.Entry key : grouping.keys()) {
            more.add(noted(header, Note.Kind.KEY, "", key.name(), key.value()));
        }
        grouping.aggregates(rows).forEach((label, value) -> more.add(noted(header, Note.Kind.TOTAL, "", label, value)));
        more.add(noted(
                header, Note.Kind.COUNT, "", "", grouping.add(AggregateFunction.COUNT, false, null, header.site())));
        return more;
    }

    @Override
    public List<Supplied> added(Header header, List<Supplied> source, Session session) {
        return Stream.concat(
                        Stream.of(affected(header, session)),
                        source.stream()
                                .filter(each -> notes.containsKey(each.name().value())))
                .toList();
    }

    @Override
    public List<Supplied> changed(
            Header header, List<Scope.Entry> entries, List<Joined> joins, List<Supplied> values, Session session) {
        List<Supplied> more = new ArrayList<>(List.of(affected(header, session)));
        for (Supplied value : values) {
            String name = value.name().value();
            Scope.Entry old = entries.stream()
                    .filter(entry -> entry.alias() == null && entry.name().equalsIgnoreCase(name))
                    .findFirst()
                    .orElse(new Scope.Entry(null, name, session.nullOf(ColumnType.BOOLEAN)));
            more.add(noted(header, Note.Kind.OLD, "", old.name(), old.value()));
        }
        List<RexNode> used = Stream.concat(
                        joins.stream().map(Joined::condition),
                        values.stream().flatMap(value -> Stream.ofNullable(value.value())))
                .toList();
        more.addAll(joinedValues(header, entries, Terms.columnsOf(used)));
        return more;
    }

    @Override
    public List<Supplied> allocated(
            Header header,
            List<Scope.Entry> entries,
            Joined driver,
            RexNode weight,
            List<Supplied> values,
            Session session) {
        List<Scope.Entry> working = entries.stream()
                .filter(entry -> entry.alias() == null)
                .sorted(Comparator.comparingInt(Provenance::index))
                .toList();
        drivers.put(
                header.number(),
                new Driver(working.stream().map(Scope.Entry::name).toList(), driver, weight));
        List<Scope.Entry> paired =
                entries.subList(0, working.size() + driver.right().getRowType().getFieldCount());
        List<Supplied> more = new ArrayList<>(changed(header, paired, List.of(driver), values, session));
        more.add(noted(header, Note.Kind.WEIGHT, "", "", weight));
        more.addAll(joinedValues(header, paired, Terms.columnsOf(weight)));
        // The other parts are found again from these values.
        for (int index : driver(header.number()).basis()) {
            more.add(noted(
                    header,
                    Note.Kind.OLD,
                    "",
                    working.get(index).name(),
                    working.get(index).value()));
        }
        return more;
    }

    /** What identifies each join's row, and those of its values that are used. */
    private List<Supplied> joinedValues(Header header, List<Scope.Entry> entries, ImmutableBitSet used) {
        List<Supplied> more = new ArrayList<>();
        for (Scope.Entry entry : entries) {
            String alias = entry.alias();
            Note own = notes.get(entry.name());
            if (alias != null && own != null && own.kind() != Note.Kind.TOTAL) {
                more.add(noted(header, own.kind(), alias, own.name(), entry.value()));
            } else if (alias != null && (used.get(index(entry)) || VALIDITY.contains(Column.key(entry.name())))) {
                more.add(noted(header, Note.Kind.FIELD, alias, entry.name(), entry.value()));
            }
        }
        return more;
    }

    private static int index(Scope.Entry entry) {
        return ((RexInputRef) entry.value()).getIndex();
    }

    private Supplied affected(Header header, Session session) {
        return noted(header, Note.Kind.AFFECTED, "", "", session.expressions().bool(true));
    }

    private Supplied noted(Header header, Note.Kind kind, String alias, String name, RexNode value) {
        Text column = new Text("column", declare(new Note(header.number(), kind, alias, name)), header.location());
        return new Supplied(column, header.site(), value, null, true);
    }
}
