package dev.daybook.tests.differential;

import java.util.List;

/** A dataset's stored rows, in file order. It is kept by period if it has that column, else it is a snapshot. */
record Table(String id, List<Field> fields, List<Row> rows) {
    boolean hasPeriods() {
        return fields.contains(Field.PERIOD);
    }

    List<Field> businessFields() {
        return fields.stream().filter(field -> !field.isSystem()).toList();
    }

    Field field(String name) {
        return fields.stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
