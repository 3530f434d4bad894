package dev.daybook.adapters.spreadsheet;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import dev.daybook.adapters.io.Heading;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The type that all cells of a column look like. A column that can be read in two ways still gets its type, so that
 * reading it asks for the option that settles it.
 */
final class TypeGuess {
    private static final int USUAL_PRECISION = 18;
    private static final int SPARE_DIGITS = 3;
    private static final Pattern CODE = Pattern.compile("0\\d+(?:[.,]\\d+)?|\\+\\d+|\\d{16,}|\\d+[eE]\\d+");
    private static final Pattern FRACTION = Pattern.compile("[-(]?[\\d.,]*\\d[.,]\\d{2}[-)]?");

    private enum Look {
        NUMBER,
        CODE,
        DATE,
        TIMESTAMP,
        TIME,
        BOOLEAN,
        TEXT
    }

    private final Table table;
    private final int position;
    private final Multiset<Look> looks = EnumMultiset.create(Look.class);
    private final Map<Convention, Digits> digits = new EnumMap<>(Convention.class);
    private boolean doubtful;
    private boolean doubtfulComma;
    private String firstText = "";
    private String previous = "";
    private Look previousLook = Look.TEXT;

    /** What the column's numbers need under one convention. */
    private static final class Digits {
        int whole;
        int places;
        boolean refuted;
    }

    private TypeGuess(Table table, int position) {
        this.table = table;
        this.position = position;
        Convention stated = table.options().numbers();
        for (Convention convention :
                stated == null ? List.of(Convention.DECIMAL_POINT, Convention.DECIMAL_COMMA) : List.of(stated)) {
            digits.put(convention, new Digits());
        }
    }

    /** Reads all rows. Columns without a name are left out. */
    static List<Heading> of(Table table) throws IOException {
        List<String> names = Header.names(table.header());
        if (names.stream().anyMatch(name -> FRACTION.matcher(name).matches())) {
            throw Fault.of(
                            ErrorCode.BAD_DATA,
                            table.sections().get(0).place(table.header().line())
                                    + ": the first row of the table holds values")
                    .withHint("put a row above it that names the columns")
                    .toException();
        }
        List<TypeGuess> columns = IntStream.range(0, names.size())
                .filter(position -> !names.get(position).isEmpty())
                .mapToObj(position -> new TypeGuess(table, position))
                .toList();
        table.scan((row, section) -> {
            columns.forEach(column -> column.add(row));
            return true;
        });
        return columns.stream()
                .map(column -> new Heading(names.get(column.position), column.type(), column.remark()))
                .toList();
    }

    private void add(Row row) {
        String cell = row.cells()[position];
        if (cell == null || cell.isBlank() || table.options().isNull(cell)) {
            return;
        }
        Row.Kind kind = row.kind(position);
        if (kind == Row.Kind.TEXT) {
            previousLook = cell.equals(previous) ? previousLook : look(cell.strip());
            previous = cell;
            looks.add(previousLook);
            firstText = firstText.isEmpty() && previousLook == Look.TEXT ? cell : firstText;
        } else if (kind == Row.Kind.NUMBER) {
            digits.values().forEach(needed -> measure(cell, needed));
            looks.add(cell.matches("0\\d+") ? Look.CODE : Look.NUMBER);
        } else if (kind != Row.Kind.ERROR) {
            looks.add(DateText.time(cell) != null ? Look.TIME : dated(cell));
        }
    }

    private Look look(String text) {
        if (CellParser.truth(text) != null && text.length() > 1) {
            return Look.BOOLEAN;
        }
        DateFormat format = table.options().dateFormat();
        String formatted = format == null ? null : format.read(text);
        if (formatted != null) {
            return dated(formatted);
        } else if (CODE.matcher(text).matches()) {
            return Look.CODE;
        } else if (isNumber(text)) {
            return Look.NUMBER;
        } else if (DateText.time(text) != null) {
            return Look.TIME;
        }
        boolean isDate = Convention.DAY_FIRST.read(text) != null
                || Convention.MONTH_FIRST.read(text) != null
                || DateText.hasShortYear(text)
                || text.matches("\\d{4}-\\d{2}-\\d{2}[T ]\\d{2}:[\\d:.]+(?:Z|[+-][\\d:]+)");
        return isDate ? dated(text) : Look.TEXT;
    }

    private static Look dated(String text) {
        return text.indexOf(':') < 0 ? Look.DATE : Look.TIMESTAMP;
    }

    private boolean isNumber(String text) {
        Set<String> readings = new HashSet<>();
        digits.forEach((convention, needed) -> {
            String number = convention.read(text);
            needed.refuted |= number == null;
            if (number != null) {
                readings.add(number);
                measure(number, needed);
            }
        });
        doubtful |= readings.size() > 1;
        doubtfulComma |= readings.size() > 1 && text.indexOf(',') >= 0;
        return !readings.isEmpty();
    }

    private static void measure(String number, Digits needed) {
        BigDecimal value = new BigDecimal(number);
        needed.whole = Math.max(needed.whole, value.precision() - value.scale());
        needed.places = Math.max(needed.places, value.scale());
    }

    private @Nullable ColumnType type() {
        Set<Look> seen = looks.elementSet();
        if (seen.equals(EnumSet.of(Look.DATE, Look.TIMESTAMP))) {
            return ColumnType.TIMESTAMP;
        } else if (seen.size() != 1) {
            return seen.isEmpty() ? null : ColumnType.STRING;
        }
        return switch (seen.iterator().next()) {
            case NUMBER -> numberType();
            case DATE -> ColumnType.DATE;
            case TIMESTAMP -> ColumnType.TIMESTAMP;
            case TIME -> ColumnType.TIME;
            case BOOLEAN -> ColumnType.BOOLEAN;
            case CODE, TEXT -> ColumnType.STRING;
        };
    }

    private ColumnType numberType() {
        List<Digits> possible =
                digits.values().stream().filter(needed -> !needed.refuted).toList();
        if (possible.isEmpty() || (possible.size() > 1 && doubtful && (doubtfulComma || !table.commaSeparated()))) {
            // Nothing is presumed about the marks in a column of this type.
            return ColumnType.decimal(USUAL_PRECISION, 2);
        }
        Digits needed = possible.get(0);
        if (needed.places == 0 && needed.whole < USUAL_PRECISION) {
            return ColumnType.INTEGER;
        }
        int scale = Math.max(2, needed.places);
        if (needed.whole + scale > ColumnType.MAX_PRECISION) {
            return ColumnType.DOUBLE;
        }
        return ColumnType.decimal(
                needed.whole + scale + SPARE_DIGITS <= USUAL_PRECISION ? USUAL_PRECISION : ColumnType.MAX_PRECISION,
                scale);
    }

    /** A few stray cells should not turn amounts or dates into text unnoticed. */
    private String remark() {
        int texts = looks.count(Look.TEXT);
        int values = looks.size() - texts - looks.count(Look.CODE) - looks.count(Look.BOOLEAN);
        return texts > 0 && values > texts
                ? "is a string because of " + Values.quote(firstText)
                        + "; if that stands for no value, set the option null_text"
                : "";
    }
}
