package dev.daybook.adapters.spreadsheet;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.DataLoader;
import dev.daybook.adapters.io.Heading;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.Options;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;

/** Reads a sheet of an Excel workbook as the columns that its dataset declares. */
public final class ExcelLoader implements DataLoader {
    static final String SHEET = "sheet";

    @Override
    public List<String> endings() {
        return List.of(".xlsx", ".xlsm");
    }

    @Override
    public boolean isSelfDescribing() {
        return false;
    }

    @Override
    public List<String> options() {
        return ReadOptions.namesWith(SHEET);
    }

    @Override
    public DataFile open(LoadRequest request) throws IOException {
        ReadOptions options = readOptions(request);
        Map<ExcelSheet, Header> headers = new LinkedHashMap<>();
        for (ExcelSheet sheet : ExcelFile.open(request).sheets(request.options().get(SHEET))) {
            try (RowSource rows = sheet.open()) {
                Header.search(
                        rows,
                        request.expected(),
                        header -> headers.merge(sheet, header, BinaryOperator.maxBy(Header.BY_FIT)));
            }
        }
        checkOnlyOne(request, Maps.filterValues(headers, Header::isComplete).keySet(), "the dataset's columns");
        Map.Entry<ExcelSheet, Header> best = headers.entrySet().stream()
                .max(Map.Entry.comparingByValue(Header.BY_FIT))
                .orElseThrow(() -> Header.absent(request.name()));
        Header header = best.getValue();
        header.check(best.getKey());
        return new Table(request.name(), List.of(best.getKey()), header.row(), options, false).asFile(header.found());
    }

    @Override
    public List<Heading> describe(LoadRequest request) throws IOException {
        ReadOptions options = readOptions(request);
        Map<ExcelSheet, Row> headers = new LinkedHashMap<>();
        for (ExcelSheet sheet : ExcelFile.open(request).sheets(request.options().get(SHEET))) {
            try (RowSource rows = sheet.open()) {
                LikelyHeader.of(rows).ifPresent(header -> headers.put(sheet, header.row()));
            }
        }
        // A cover sheet or a sheet of notes has one column.
        Map<ExcelSheet, Row> wide =
                Maps.filterValues(headers, header -> header.filled().size() > 1);
        Map<ExcelSheet, Row> tables = wide.isEmpty() ? headers : wide;
        checkOnlyOne(request, tables.keySet(), "a table");
        Map.Entry<ExcelSheet, Row> only =
                tables.entrySet().stream().findFirst().orElseThrow(() -> Header.absent(request.name()));
        return TypeGuess.of(new Table(request.name(), List.of(only.getKey()), only.getValue(), options, false));
    }

    private ReadOptions readOptions(LoadRequest request) {
        Options.checkKnown(request.options(), options(), request.name());
        return ReadOptions.of(request.options(), false);
    }

    private static void checkOnlyOne(LoadRequest request, Set<ExcelSheet> sheets, String content) {
        if (sheets.size() > 1) {
            throw Fault.of(
                            ErrorCode.BAD_DATA,
                            request.name() + ": more than one sheet has " + content + ": "
                                    + sheets.stream().map(ExcelSheet::name).collect(joining(", ")))
                    .withHint("set the option " + SHEET + " to the one to read")
                    .toException();
        }
    }
}
