package dev.daybook.tests.differential;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

    /** Writes the definitions and the tables that they use, and returns the definitions. */
    String write(Path root, Dice dice) throws IOException {
        String yaml = PipelineYaml.of(this);
        Files.writeString(root.resolve("random.yaml"), yaml);
        for (Table table : tables) {
            if (table.equals(input()) || yaml.contains("dataset_id: " + table.id())) {
                TableFiles.write(table, root.resolve("data").resolve(table.id()), dice);
            }
        }
        return yaml;
    }
}
