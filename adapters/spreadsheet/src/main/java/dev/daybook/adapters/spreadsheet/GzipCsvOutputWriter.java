package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.io.OutputWriter;
import dev.daybook.planner.type.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** Writes what {@link CsvOutputWriter} does, compressed. */
public final class GzipCsvOutputWriter implements OutputWriter {
    @Override
    public List<String> endings() {
        return List.of(".csv.gz");
    }

    @Override
    public void validate(Map<String, String> options) {
        new CsvOutputWriter().validate(options);
    }

    @Override
    public FileEncoder create(OutputStream out, List<Column> columns, Map<String, String> options) throws IOException {
        validate(options);
        return new CsvEncoder(out, columns, Formulas.areEscaped(options), true);
    }
}
