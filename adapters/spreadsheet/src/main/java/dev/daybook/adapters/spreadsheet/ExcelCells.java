package dev.daybook.adapters.spreadsheet;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import dev.daybook.planner.type.Values;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;

/** Spells the values of a sheet's cells. A number's format says only whether it is a date, a time or a padded code. */
final class ExcelCells {
    /** The library does not tell a formula's error from its text. */
    private static final Pattern ERROR = Pattern.compile("#(?:N/A|GETTING_DATA|[A-Z][A-Z/0]+[!?])");

    /** Texts, escaped characters, padding, colours and locales. Elapsed time, as in {@code [h]}, stays. */
    private static final Pattern DECORATION =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|am/pm");

    /** Built-in formats of dates that differ by country, and so have no pattern. */
    private static final RangeSet<Integer> LOCAL_DATES = ImmutableRangeSet.<Integer>builder()
            .add(Range.closed(27, 36))
            .add(Range.closed(50, 58))
            .build();

    private static final int DAYS_TO_YEAR_10000 = 2_958_466;

    private final ExcelArchive archive;
    private final boolean from1904;
    private final Map<String, String> essentials = new HashMap<>();

    private record Spelled(@Nullable String text, Row.Kind kind) {
        static final Spelled NOTHING = new Spelled(null, Row.Kind.TEXT);
    }

    ExcelCells(ExcelArchive archive, boolean from1904) {
        this.archive = archive;
        this.from1904 = from1904;
    }

    Row row(long line, org.dhatim.fastexcel.reader.Row stored) {
        @Nullable String[] cells = new String[stored.getCellCount()];
        Row.Kind[] kinds = new Row.Kind[cells.length];
        for (int position = 0; position < cells.length; position++) {
            Cell cell = stored.getCell(position);
            Spelled spelled = cell == null ? Spelled.NOTHING : spell(cell);
            cells[position] = spelled.text();
            kinds[position] = spelled.kind();
        }
        return new Row(line, cells, kinds);
    }

    private Spelled spell(Cell cell) {
        Object value = cell.getValue();
        boolean isFormula = cell.getType() == CellType.FORMULA;
        if (cell.getType() == CellType.ERROR
                || (isFormula
                        && value instanceof String text
                        && ERROR.matcher(text).matches())) {
            return new Spelled("the cell holds the error " + cell.getRawValue(), Row.Kind.ERROR);
        } else if (value instanceof BigDecimal) {
            return number(cell);
        } else if (value != null) {
            return new Spelled(ExcelText.decode(value.toString()), Row.Kind.TEXT);
        } else if (isFormula && archive.hasUncalculatedFormulas()) {
            return new Spelled(
                    "the formula has no saved result; open the workbook in a spreadsheet and save it", Row.Kind.ERROR);
        }
        return Spelled.NOTHING;
    }

    private Spelled number(Cell cell) {
        double number = Double.parseDouble(cell.getRawValue());
        String format = format(cell);
        boolean hasDay = format.contains("d");
        boolean hasTime = format.contains("h") || format.contains("s");
        boolean hasDate = hasDay || format.contains("y") || (format.contains("m") && !hasTime);
        if (number >= 0 && number < 1 && hasTime && !hasDate) {
            return new Spelled(Values.format(cell.asDate().toLocalTime()), Row.Kind.MOMENT);
        } else if (hasDate && isDay(number)) {
            LocalDateTime moment = cell.asDate();
            if (!moment.toLocalTime().equals(LocalTime.MIDNIGHT)) {
                return new Spelled(Values.format(moment), Row.Kind.MOMENT);
            }
            return new Spelled(
                    moment.toLocalDate().toString(),
                    hasDay || moment.getDayOfMonth() > 1 ? Row.Kind.MOMENT : Row.Kind.MONTH);
        }
        String text = Values.toDecimal(number).stripTrailingZeros().toPlainString();
        boolean isPadded = format.startsWith("00")
                && CharMatcher.is('0').matchesAllOf(format)
                && CharMatcher.inRange('0', '9').matchesAllOf(text);
        return new Spelled(isPadded ? Strings.padStart(text, format.length(), '0') : text, Row.Kind.NUMBER);
    }

    /** Counted from 1900, day 0 is none, and day 60 is a 29 February that never was. */
    private boolean isDay(double serial) {
        return serial < DAYS_TO_YEAR_10000 && (from1904 ? serial >= 0 : serial >= 1 && (int) serial != 60);
    }

    private String format(Cell cell) {
        String format = cell.getDataFormatString();
        if (format == null) {
            Integer id = cell.getDataFormatId();
            return id != null && LOCAL_DATES.contains(id) ? "ymd" : "";
        }
        return essentials.computeIfAbsent(
                format,
                whole -> DECORATION.matcher(whole.toLowerCase(Locale.ROOT)).replaceAll(""));
    }
}
