package dev.daybook.planner.lowering;

import static java.util.stream.Collectors.joining;

import dev.daybook.planner.definition.Append;
import dev.daybook.planner.definition.AppendColumn;
import dev.daybook.planner.definition.Assignment;
import dev.daybook.planner.definition.Header;
import dev.daybook.planner.dialect.Scope;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** Adds another dataset's rows: selected, aggregated, mapped to columns, and aligned by name, in that order. */
final class AppendLowering {
    private final Append append;
    private final Header header;
    private final Session session;

    private AppendLowering(Append append, Session session) {
        this.append = append;
        this.header = append.header();
        this.session = session;
    }

    static Rows lower(Append append, DatasetLowering.Loaded loaded, Rows rows, Session session) {
        AppendLowering lowering = new AppendLowering(append, session);
        SourceRows source =
                SourceRows.of(loaded, append.sourceSelector(), append.aggregation(), append.header(), session);
        List<AppendColumn> listed = append.columns();
        List<Supplied> values = listed == null ? allColumns(source, rows) : lowering.listedColumns(listed, source);
        return source.appendTo(
                rows,
                lowering.withoutExtras(values, rows),
                loaded.dataset().id().value(),
                append.header(),
                session);
    }

    /** The columns that an operation would add to the working dataset. */
    static Stream<String> declaredColumns(Append append) {
        Stream<Assignment> aggregations =
                Stream.ofNullable(append.aggregation()).flatMap(each -> each.aggregations().stream());
        Stream<Assignment> pairs = Stream.ofNullable(append.columns())
                .flatMap(List::stream)
                .flatMap(column ->
                        column instanceof AppendColumn.Computed pair ? Stream.of(pair.assignment()) : Stream.empty());
        return Stream.concat(aggregations, pairs)
                .filter(each -> each.type() != null)
                .map(each -> each.column().value());
    }

    private static List<Supplied> allColumns(SourceRows source, Rows rows) {
        Set<String> validity = Set.of(PeriodConditions.VALID_FROM, PeriodConditions.VALID_TO);
        return source.businessColumns().stream()
                .filter(column -> !column.stored()
                        || !validity.contains(Column.key(column.name().value()))
                        || rows.find(column.name().value()).isPresent())
                .toList();
    }

    private List<Supplied> listedColumns(List<AppendColumn> listed, SourceRows source) {
        List<Scope.Entry> entries = new ArrayList<>();
        Set<RexNode> stored = new HashSet<>();
        for (Supplied column : source.columns()) {
            session.checks().attempt(() -> column.entry(session.expressions())).ifPresent(entry -> {
                entries.add(entry);
                if (column.stored()) {
                    stored.add(entry.value());
                }
            });
        }
        Scope scope = session.scope(entries);
        List<Supplied> values = new ArrayList<>();
        for (AppendColumn column : listed) {
            if (column instanceof AppendColumn.Computed pair) {
                Supplied.of(
                                session,
                                header,
                                pair.assignment(),
                                site -> session.dialect().value(site, scope))
                        .map(value -> stored.contains(value.value())
                                        && session.dialect().isSingleTerm(value.site())
                                ? value.asStored()
                                : value)
                        .ifPresent(values::add);
            } else {
                kept(((AppendColumn.Kept) column).name(), source).ifPresent(values::add);
            }
        }
        return values;
    }

    private Optional<Supplied> kept(Text name, SourceRows source) {
        Optional<Supplied> found = source.find(name.value());
        if (found.isEmpty()) {
            List<String> available = source.businessColumns().stream()
                    .map(column -> column.name().value())
                    .toList();
            session.checks()
                    .add(header.site(name)
                            .fault(
                                    ErrorCode.COLUMN_NOT_FOUND,
                                    "uses \"" + name + "\", which the rows of \""
                                            + append.source().datasetId() + "\" do not have")
                            .withHint(Suggestions.hint(name.value(), available)));
        }
        return found.filter(source.businessColumns()::contains)
                .map(column ->
                        column.stored() ? new Supplied(name, header.site(name), column.value(), null, true) : column);
    }

    /** Only a stated type may add a working column. */
    private List<Supplied> withoutExtras(List<Supplied> values, Rows rows) {
        List<Supplied> fitting = new ArrayList<>();
        List<String> extra = new ArrayList<>();
        for (Supplied value : values) {
            String name = value.name().value();
            if (value.statedType() != null || rows.find(name).isPresent()) {
                fitting.add(value);
            } else if (!session.checks().isDoubtful(name)) {
                extra.add(name);
            }
        }
        if (!extra.isEmpty()) {
            extra.forEach(session.checks()::doubt);
            session.checks().add(extraColumns(extra, fitting, rows));
        }
        return fitting;
    }

    private Fault extraColumns(List<String> extra, List<Supplied> fitting, Rows rows) {
        String kept = fitting.stream().map(value -> value.name().value()).collect(joining(", "));
        return header.site(append.source().datasetId())
                .fault(
                        ErrorCode.EXTRA_COLUMNS,
                        "brings columns that the working dataset lacks: " + String.join(", ", extra))
                .withHint("List the ones to keep, as in \"columns: [" + kept + "]\". There, {column: NAME, expression: "
                        + extra.get(0) + "} renames one, and a stated type adds it as a new column.\n"
                        + "The working dataset has: " + String.join(", ", Column.names(rows.businessColumns())));
    }
}
