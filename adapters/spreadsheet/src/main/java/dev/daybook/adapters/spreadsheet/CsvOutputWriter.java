package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.io.Options;
import dev.daybook.adapters.io.OutputWriter;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.type.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** Writes RFC 4180 files in UTF-8, with a header. */
public final class CsvOutputWriter implements OutputWriter {
    @Override
    public List<String> endings() {
        return List.of(".csv");
    }

    @Override
    public void validate(Map<String, String> options) {
        Faults faults = new Faults();
        faults.addAll(Options.unknown(options, List.of(Formulas.OPTION), "a CSV output"));
        faults.attempt(() -> Formulas.areEscaped(options));
        faults.throwIfAny();
    }

    @Override
    public FileEncoder create(OutputStream out, List<Column> columns, Map<String, String> options) throws IOException {
        validate(options);
        return new CsvEncoder(out, columns, Formulas.areEscaped(options), false);
    }
}
