package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.io.Options;
import dev.daybook.adapters.io.OutputWriter;
import dev.daybook.planner.type.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** Writes a workbook of one sheet, with a header. */
public final class ExcelOutputWriter implements OutputWriter {
    private static final String DEFAULT_SHEET = "Sheet1";

    @Override
    public List<String> endings() {
        return List.of(".xlsx");
    }

    @Override
    public void validate(Map<String, String> options) {
        Options.checkKnown(options, List.of(ExcelLoader.SHEET), "an Excel output");
        String sheet = options.getOrDefault(ExcelLoader.SHEET, DEFAULT_SHEET);
        if (!sheet.matches("(?!')[^\\\\/?*:\\[\\]\\p{Cntrl}]{1,31}(?<!')")) {
            throw Options.invalid(
                    ExcelLoader.SHEET, sheet, "a sheet's name has 1 to 31 characters, and none of \\ / ? * : [ ]");
        }
    }

    @Override
    public FileEncoder create(OutputStream out, List<Column> columns, Map<String, String> options) throws IOException {
        validate(options);
        return new ExcelEncoder(out, columns, options.getOrDefault(ExcelLoader.SHEET, DEFAULT_SHEET));
    }
}
