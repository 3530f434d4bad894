package dev.daybook.adapters.spreadsheet;

import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a cell as its column's type, without loss, or throws {@link ValueException}.
 *
 * @param commaSeparated whether commas part the fields, which all but rules them out as decimal marks
 */
record CellParser(ReadOptions options, boolean commaSeparated) {
    private static final Pattern MAY_BE_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");
    private static final Pattern HEXADECIMAL = Pattern.compile("(?:\\p{XDigit}{2})*+");
    private static final int GROUP_DIGITS = 3;

    void add(@Nullable String cell, ColumnType type, VectorBuilder values) {
        if (cell == null) {
            values.addNull();
        } else if (type.kind() == ColumnType.Kind.STRING) {
            values.add(options.unescapeFormulas() ? Formulas.unescape(cell) : cell);
        } else if (type.kind() == ColumnType.Kind.BINARY) {
            values.addBytes(binary(cell));
        } else if (cell.isBlank()) {
            values.addNull();
        } else {
            String text = type.isNumeric() ? withDecimalPoint(cell.strip(), type) : cell.strip();
            long plain = PlainCells.parse(text, type);
            if (plain != PlainCells.NOT_PLAIN) {
                values.addLong(plain);
            } else {
                values.add(Conversions.lossless(text, ColumnType.STRING, type));
            }
        }
    }

    private String withDecimalPoint(String number, ColumnType type) {
        Character mark = options.decimalMark();
        if (mark == null && mayBeThousands(number, type)) {
            throw unreadable(
                    number, "its point may mark thousands or decimals; set the option " + ReadOptions.DECIMAL_MARK);
        } else if (mark == null || mark == '.') {
            return number;
        } else if (number.contains(".")) {
            throw unreadable(number, "it has a point, but " + ReadOptions.DECIMAL_MARK + " is a comma");
        }
        return number.replace(',', '.');
    }

    /** Between commas 1.250 is a fraction, unless its column has no room for three places. */
    private boolean mayBeThousands(String number, ColumnType type) {
        int point = number.length() - GROUP_DIGITS - 1;
        return point > 0
                && number.charAt(point) == '.'
                && (!commaSeparated || (type.isExact() && type.scale() < GROUP_DIGITS))
                && MAY_BE_THOUSANDS.matcher(number).matches();
    }

    private static byte[] binary(String cell) {
        if (!HEXADECIMAL.matcher(cell).matches()) {
            throw unreadable(cell, "binary values are written in hexadecimal");
        }
        return HexFormat.of().parseHex(cell);
    }

    private static ValueException unreadable(String cell, String reason) {
        return new ValueException(ErrorCode.BAD_DATA, "cannot read " + Values.quote(cell) + ": " + reason);
    }
}
