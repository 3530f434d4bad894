package dev.daybook.tests.differential;

import java.util.List;

/** A project and its data. The first table is the input, and {@code months} are those within the run's period. */
record Pipeline(List<Table> tables, String period, List<String> months, List<Step> steps) {
    static final String ID = "random";

    Table input() {
        return tables.get(0);
    }

    static String destination(int operation) {
        return "out/" + operation + ".parquet";
    }
}
