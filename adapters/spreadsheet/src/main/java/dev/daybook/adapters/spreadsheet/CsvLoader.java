package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.DataLoader;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.Options;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads CSV files as the columns that their dataset declares. */
public final class CsvLoader implements DataLoader {
    private static final String DELIMITER = "delimiter";
    private static final String ENCODING = "encoding";
    private static final List<String> OPTIONS = Stream.concat(
                    Stream.of(DELIMITER, ENCODING), ReadOptions.NAMES.stream())
            .toList();

    private record Candidate(String delimiter, Header header) {}

    @Override
    public List<String> endings() {
        return List.of(".csv");
    }

    @Override
    public boolean isSelfDescribing() {
        return false;
    }

    @Override
    public DataFile open(LoadRequest request) throws IOException {
        Options.checkKnown(request.options(), OPTIONS, request.name());
        ReadOptions options = ReadOptions.of(request.options());
        Charset encoding = encoding(request.options());
        Candidate best = findHeader(request, encoding);
        best.header().check(request.name());
        TableSplit table = new TableSplit(
                request.name(),
                Files.size(request.path()),
                () -> new CsvRows(
                        request, encoding, best.delimiter(), best.header().row().isSpaced()),
                best.header(),
                new CellParser(options, best.delimiter().equals(",")),
                options.footerRows());
        return new DataFile(
                best.header().found().stream().map(Header.Match::column).toList(), List.of(table));
    }

    /** The delimiter is the one under which a row best names the columns. */
    private static Candidate findHeader(LoadRequest request, Charset encoding) throws IOException {
        List<Candidate> candidates = new ArrayList<>();
        DaybookException failure = Fault.of(
                        ErrorCode.BAD_DATA, request.name() + ": the file is empty; it needs a header")
                .toException();
        for (String delimiter : delimiters(request.options())) {
            try (RowSource rows = new CsvRows(request, encoding, delimiter, false)) {
                Header.search(rows, request.expected(), header -> candidates.add(new Candidate(delimiter, header)));
            } catch (CsvRows.MalformedException e) {
                failure = e;
            }
        }
        if (candidates.isEmpty()) {
            throw failure;
        }
        return Collections.max(candidates, Comparator.comparing(Candidate::header, Header.BY_FIT));
    }

    private static List<String> delimiters(Map<String, String> options) {
        String given = options.get(DELIMITER);
        if (given == null) {
            return List.of(",", ";", "\t", "|");
        } else if (given.equalsIgnoreCase("tab") || given.equals("\\t")) {
            return List.of("\t");
        } else if (!given.matches("[^\"\r\n]")) {
            throw Options.invalid(DELIMITER, given, "give one character, or tab");
        }
        return List.of(given);
    }

    private static Charset encoding(Map<String, String> options) {
        String given = options.getOrDefault(ENCODING, "UTF-8");
        try {
            return Charset.forName(given);
        } catch (IllegalArgumentException e) {
            throw Options.invalid(ENCODING, given, "give a name such as UTF-8, UTF-16 or windows-1252");
        }
    }
}
