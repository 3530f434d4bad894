package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.DataLoader;
import dev.daybook.adapters.io.Heading;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.Options;
import dev.daybook.planner.error.DaybookException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads CSV files as the columns that their dataset declares. */
public final class CsvLoader implements DataLoader {
    private static final String DELIMITER = "delimiter";

    private final int sectionBytes;

    private record Candidate<T>(char delimiter, T header) {}

    private interface Search<T> {
        void offer(RowSource rows, Consumer<T> headers) throws IOException;
    }

    public CsvLoader() {
        this(8 << 20);
    }

    CsvLoader(int sectionBytes) {
        this.sectionBytes = sectionBytes;
    }

    @Override
    public List<String> endings() {
        return List.of(".csv", ".csv.gz", ".tsv", ".tsv.gz");
    }

    @Override
    public boolean isSelfDescribing() {
        return false;
    }

    @Override
    public List<String> options() {
        return ReadOptions.namesWith(DELIMITER, CsvText.ENCODING, Formulas.OPTION);
    }

    @Override
    public DataFile open(LoadRequest request) throws IOException {
        ReadOptions options = readOptions(request);
        CsvText text = CsvText.of(request);
        Candidate<Header> best =
                best(request, text, (rows, headers) -> Header.search(rows, request.expected(), headers), Header.BY_FIT);
        Header header = best.header();
        if (!header.isComplete()) {
            checkIsText(text, header.row());
        }
        header.check(CsvSection.whole(text, best.delimiter(), false));
        return table(text, best.delimiter(), header.row(), options).asFile(header.found());
    }

    @Override
    public List<Heading> describe(LoadRequest request) throws IOException {
        ReadOptions options = readOptions(request);
        CsvText text = CsvText.of(request);
        Candidate<LikelyHeader> best =
                best(request, text, (rows, headers) -> LikelyHeader.of(rows).ifPresent(headers), LikelyHeader.BY_FIT);
        checkIsText(text, best.header().row());
        return TypeGuess.of(table(text, best.delimiter(), best.header().row(), options));
    }

    private ReadOptions readOptions(LoadRequest request) {
        Options.checkKnown(request.options(), options(), request.name());
        return ReadOptions.of(request.options(), Formulas.areEscaped(request.options()));
    }

    private Table table(CsvText text, char delimiter, Row header, ReadOptions options) throws IOException {
        List<Section> sections =
                CsvSection.whole(text, delimiter, header.isSpaced()).divide(sectionBytes, header);
        return new Table(text.name(), sections, header, options, delimiter == ',');
    }

    /** UTF-16 without its mark passes for UTF-8 that is full of NULs. */
    private static void checkIsText(CsvText text, Row header) {
        if (header.filled().stream().anyMatch(cell -> cell.indexOf('\0') >= 0)) {
            throw text.notText();
        }
    }

    /** The delimiter is the one under which a row makes the best header. */
    private static <T> Candidate<T> best(LoadRequest request, CsvText text, Search<T> search, Comparator<T> byFit)
            throws IOException {
        List<Candidate<T>> candidates = new ArrayList<>();
        DaybookException failure = Header.absent(request.name());
        for (char delimiter : delimiters(request.options())) {
            try (RowSource rows = CsvSection.whole(text, delimiter, false).open()) {
                search.offer(rows, header -> candidates.add(new Candidate<>(delimiter, header)));
            } catch (CsvRows.MalformedException e) {
                failure = e;
            }
        }
        if (candidates.isEmpty()) {
            throw failure;
        }
        return Collections.max(candidates, Comparator.comparing(Candidate::header, byFit));
    }

    private static List<Character> delimiters(Map<String, String> options) {
        String given = options.get(DELIMITER);
        if (given == null) {
            return List.of(',', ';', '\t', '|');
        } else if (given.equalsIgnoreCase("tab") || given.equals("\\t")) {
            return List.of('\t');
        } else if (given.length() != 1 || "\"\r\n".contains(given)) {
            throw Options.invalid(DELIMITER, given, "give one character, or tab");
        }
        return List.of(given.charAt(0));
    }
}
