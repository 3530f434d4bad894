package dev.daybook.planner.lowering;

import static java.util.stream.Collectors.joining;

import dev.daybook.planner.definition.Header;
import dev.daybook.planner.definition.Output;
import dev.daybook.planner.definition.SortKey;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.SystemColumn;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;

/** The rows and columns that an output writes: filter, then sort, then projection. */
final class OutputLowering {
    private static final String ALL_BUSINESS_COLUMNS = "*";

    private OutputLowering() {}

    static RelNode lower(Output output, Rows rows, Session session) {
        Header header = output.header();
        OperationWindows.Selection selection = OperationWindows.select(header, output.selector(), rows, session);
        Rows selected = output.includeDeleted() ? selection.rows().where(selection.condition()) : selection.selected();

        List<RelFieldCollation> keys = new ArrayList<>();
        for (SortKey key : output.orderBy()) {
            session.column(header, key.column(), rows, "the working dataset")
                    .map(column -> rows.columns().indexOf(column))
                    .filter(index -> keys.stream().noneMatch(earlier -> earlier.getFieldIndex() == index))
                    .ifPresent(index -> keys.add(collation(index, key)));
        }
        List<Text> listed = output.columns();
        List<String> names = listed == null ? rows.names() : listedNames(listed, header, rows, session);
        String period = SystemColumn.PERIOD.columnName();
        if (output.datasourceId() != null && !names.contains(period)) {
            names = Stream.concat(names.stream(), Stream.of(period)).toList();
        }
        Site site = listed == null ? header.site() : header.site(listed.get(0));
        if (output.registerAs() != null
                && output.includeDeleted()
                && !names.contains(SystemColumn.DELETED.columnName())) {
            session.checks()
                    .add(
                            site.fault(
                                            ErrorCode.INVALID_DEFINITION,
                                            "registers deleted rows without the column _deleted")
                                    .withHint(
                                            "Whoever reads the dataset would count them as active. Add _deleted to the columns."));
        }
        names.forEach(name -> session.isUsable(site, rows.find(name).orElseThrow()));
        return session.algebra()
                .project(
                        session.algebra().sort(selected.node(), keys),
                        names.stream().map(rows::value).toList(),
                        names);
    }

    private static RelFieldCollation collation(int index, SortKey key) {
        return new RelFieldCollation(
                index,
                key.descending() ? RelFieldCollation.Direction.DESCENDING : RelFieldCollation.Direction.ASCENDING,
                key.nullsFirst() ? RelFieldCollation.NullDirection.FIRST : RelFieldCollation.NullDirection.LAST);
    }

    private static List<String> listedNames(List<Text> listed, Header header, Rows rows, Session session) {
        Set<String> names = new LinkedHashSet<>();
        List<Text> missing = new ArrayList<>();
        for (Text text : listed) {
            List<Column> meant = text.value().equals(ALL_BUSINESS_COLUMNS)
                    ? rows.businessColumns()
                    : rows.find(text.value()).stream().toList();
            if (meant.isEmpty() && !session.checks().isDoubtful(text.value())) {
                missing.add(text);
            }
            for (Column column : meant) {
                if (!names.add(column.name())) {
                    session.checks()
                            .add(header.site(text)
                                    .fault(ErrorCode.INVALID_DEFINITION, "lists \"" + column.name() + "\" twice"));
                }
            }
        }
        if (!missing.isEmpty()) {
            session.checks().add(missingColumns(missing, header, rows));
        }
        return List.copyOf(names);
    }

    private static Fault missingColumns(List<Text> missing, Header header, Rows rows) {
        Text first = missing.get(0);
        String all = missing.stream().map(name -> "\"" + name + "\"").collect(joining(", "));
        return header.site(first)
                .fault(
                        ErrorCode.COLUMN_NOT_FOUND,
                        "lists " + all + ", which the working dataset does not have",
                        0,
                        first.value().length())
                .withHint(Suggestions.hint(first.value(), rows.names()));
    }
}
