package dev.daybook.adapters.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one column's cells as its type, without loss, or throws {@link ValueException}. For one thread. */
final class CellParser {
    private static final Pattern HEXADECIMAL = Pattern.compile("(?:\\p{XDigit}{2})*+");
    private static final Map<String, Boolean> TRUTHS = Map.of(
            "true", true, "false", false, "t", true, "f", false, "yes", true, "no", false, "y", true, "n", false, "1",
            true, "0", false);
    private static final int MOST_REMEMBERED = 1 << 12;

    private final Notation notation;
    private final ReadOptions options;
    private final ColumnType type;
    private final int position;
    private final boolean marksNullRows;

    /** Dates repeat, and are slow to read. */
    private final Map<String, Object> remembered = new HashMap<>();

    CellParser(Notation notation, ReadOptions options, boolean tableHasOnlyText) {
        this.notation = notation;
        this.options = options;
        this.type = notation.column().type();
        this.position = notation.position();
        this.marksNullRows = tableHasOnlyText && position == 0;
    }

    static @Nullable Boolean truth(String text) {
        return TRUTHS.get(text.toLowerCase(Locale.ROOT));
    }

    void add(Row row, VectorBuilder values) {
        String cell = row.cells()[position];
        if (cell == null
                || options.isNull(cell)
                || (marksNullRows && NullRows.isNullRow(row, options.emptyTextRow()))) {
            values.addNull();
        } else if (row.kind(position) != Row.Kind.TEXT) {
            values.add(stored(cell, row.kind(position)));
        } else if (type.kind() == ColumnType.Kind.STRING) {
            values.addBytes(options.text(cell).getBytes(UTF_8));
        } else if (type.kind() == ColumnType.Kind.BINARY) {
            values.addBytes(binary(cell));
        } else {
            addWritten(cell.strip(), values);
        }
    }

    private void addWritten(String text, VectorBuilder values) {
        if (text.isEmpty()) {
            values.addNull();
            return;
        }
        long plain = PlainCells.NOT_PLAIN;
        if (type.isExact()) {
            plain = PlainCells.number(text, type, notation.provenMark(text));
        } else if (type.kind() == ColumnType.Kind.DATE && options.dateFormat() == null) {
            plain = PlainCells.date(text);
        }
        if (plain != PlainCells.NOT_PLAIN) {
            values.addLong(plain);
        } else {
            values.add(type.isNumeric() ? written(text) : writtenBefore(text));
        }
    }

    private Object writtenBefore(String text) {
        if (remembered.size() == MOST_REMEMBERED) {
            remembered.clear();
        }
        return remembered.computeIfAbsent(text, this::written);
    }

    private Object written(String text) {
        String standard = switch (type.kind()) {
            case BOOLEAN -> Objects.toString(truth(text), text);
            case TIME -> requireNonNullElse(DateText.time(text), text);
            default -> notation.standardize(text);
        };
        return Conversions.lossless(standard, ColumnType.STRING, type);
    }

    private Object stored(String cell, Row.Kind kind) {
        if (kind == Row.Kind.ERROR) {
            throw new ValueException(ErrorCode.BAD_DATA, cell);
        } else if (type.kind() == ColumnType.Kind.STRING) {
            return kind == Row.Kind.MONTH
                    ? YearMonth.from(LocalDate.parse(cell)).toString()
                    : cell;
        } else if (type.kind() == ColumnType.Kind.BINARY) {
            throw Notation.unreadable(cell, "binary values are written as text");
        }
        return kind == Row.Kind.NUMBER && !type.isNumeric()
                ? written(cell)
                : Conversions.lossless(cell, ColumnType.STRING, type);
    }

    private static byte[] binary(String cell) {
        if (!HEXADECIMAL.matcher(cell).matches()) {
            throw Notation.unreadable(cell, "binary values are written in hexadecimal");
        }
        return HexFormat.of().parseHex(cell);
    }
}
