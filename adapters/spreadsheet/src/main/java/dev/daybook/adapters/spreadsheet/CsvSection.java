package dev.daybook.adapters.spreadsheet;

import dev.daybook.planner.error.SystemFaults;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The records of a CSV file that lie between two cuts.
 *
 * @param spaced whether a space after a delimiter is no part of the value
 * @param cuts null if the file is read whole
 */
record CsvSection(
        CsvText text,
        char delimiter,
        boolean spaced,
        @Nullable CsvCuts cuts,
        int index,
        long byteSize) implements Section {
    static CsvSection whole(CsvText text, char delimiter, boolean spaced) {
        return new CsvSection(text, delimiter, spaced, null, 0, text.stamp().size());
    }

    /** This whole file in sections of about so many bytes, if it can be cut below its header. */
    List<Section> divide(int sectionBytes, Row header) throws IOException {
        int count = (int) (byteSize / sectionBytes);
        if (count < 2 || spaced || delimiter > Byte.MAX_VALUE || !text.isSeekable()) {
            return List.of(this);
        }
        CsvCuts shared = new CsvCuts(text, delimiter, byteSize, count);
        List<Section> sections = IntStream.range(0, count)
                .<Section>mapToObj(at -> new CsvSection(text, delimiter, false, shared, at, byteSize / count))
                .toList();
        try (RowSource rows = sections.get(0).open()) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                if (row.line() == header.line()) {
                    return sections;
                }
            }
        }
        return List.of(this);
    }

    @Override
    public RowSource open() throws IOException {
        return new CsvRows(
                this,
                cuts == null ? text.open(text.start(), Long.MAX_VALUE) : text.open(cuts.at(index), cuts.at(index + 1)));
    }

    @Override
    public String place(long line) {
        return text.name() + ", line " + (linesBefore() + line);
    }

    private long linesBefore() {
        if (cuts == null || index == 0) {
            return 0;
        }
        try (LineNumberReader before = new LineNumberReader(
                new InputStreamReader(text.bytes(0, cuts.at(index)), StandardCharsets.ISO_8859_1))) {
            before.transferTo(Writer.nullWriter());
            return before.getLineNumber();
        } catch (IOException e) {
            throw SystemFaults.reading(text.name(), e);
        }
    }
}
