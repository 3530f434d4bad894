package dev.daybook.sql;

import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.planner.plan.Algebra;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A table with a row for each of some records of the catalog. */
final class SystemTable<R> {
    private final String name;
    private final String description;
    private final Function<CatalogSnapshot, List<R>> records;
    private final List<Column> columns = new ArrayList<>();
    private final List<Function<R, @Nullable Object>> values = new ArrayList<>();

    SystemTable(String name, String description, Function<CatalogSnapshot, List<R>> records) {
        this.name = name;
        this.description = description;
        this.records = records;
    }

    SystemTable<R> with(String column, ColumnType type, Function<R, @Nullable Object> value) {
        columns.add(new Column(column, type));
        values.add(value);
        return this;
    }

    String name() {
        return name;
    }

    TableInfo describe() {
        return new TableInfo(
                SystemSchema.NAME,
                name,
                description,
                columns.stream()
                        .map(column -> new TableInfo.ColumnInfo(column, true, ""))
                        .toList());
    }

    RelNode rows(CatalogSnapshot catalog, Algebra algebra) {
        return algebra.literals(
                columns,
                records.apply(catalog).stream()
                        .map(record -> IntStream.range(0, columns.size())
                                .mapToObj(i -> algebra.expressions()
                                        .literal(
                                                values.get(i).apply(record),
                                                columns.get(i).type()))
                                .toList())
                        .toList());
    }
}
