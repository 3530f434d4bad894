package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.io.FileStamp;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.error.SystemFaults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** A workbook whose archive has been found safe to read. It holds nothing open. */
record ExcelFile(Path path, FileStamp stamp, String name, ExcelArchive archive) {
    interface Reading<T> {
        T get() throws IOException;
    }

    static ExcelFile open(LoadRequest request) throws IOException {
        return new ExcelFile(
                request.path(),
                FileStamp.of(request.path()),
                request.name(),
                ExcelArchive.check(request.path(), request.name()));
    }

    /** The sheet with this name, or else this number. With null, all that are not hidden. */
    List<ExcelSheet> sheets(@Nullable String wanted) throws IOException {
        List<Sheet> all;
        try (ReadableWorkbook workbook = workbook()) {
            all = workbook.getSheets().toList();
        }
        List<Sheet> chosen = all.stream()
                .filter(sheet -> wanted == null
                        ? sheet.getVisibility() == SheetVisibility.VISIBLE
                        : wanted.equalsIgnoreCase(sheet.getName()))
                .toList();
        if (wanted != null && chosen.isEmpty()) {
            chosen = List.of(all.stream()
                    .filter(sheet -> wanted.equals(Integer.toString(sheet.getIndex() + 1)))
                    .findFirst()
                    .orElseThrow(() -> Fault.of(ErrorCode.SOURCE_NOT_FOUND, name + " has no sheet \"" + wanted + "\"")
                            .withHint(Suggestions.hint(
                                    wanted, all.stream().map(Sheet::getName).toList()))
                            .toException()));
        }

        return chosen.stream()
                .map(sheet -> new ExcelSheet(this, sheet.getIndex(), sheet.getName(), stamp.size()))
                .toList();
    }

    /** The library opens the file for itself, so this has to be asked before and after it reads. */
    void checkUnchanged() {
        try {
            stamp.check(path);
        } catch (IOException e) {
            throw SystemFaults.reading(name, e);
        }
    }

    ReadableWorkbook workbook() {
        checkUnchanged();
        return reading(() -> new ReadableWorkbook(path.toFile(), new ReadingOptions(archive.hasStyles(), true)));
    }

    /** The library reports a broken workbook by whichever exception it runs into. */
    <T> T reading(Reading<T> work) {
        try {
            return work.get();
        } catch (DaybookException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            checkUnchanged();
            throw ExcelArchive.damaged(name, e);
        }
    }
}
