package dev.daybook.driver.column;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Calendar;
import java.util.HexFormat;
import org.apache.calcite.avatica.ColumnMetaData;
import org.jspecify.annotations.Nullable;

/** Reads one column of the cursor's row. A getter that would change a number's digits throws, unless it is floating. */
final class ColumnAccessor extends DerivedAccessor {
    private static final int NULL = -1;
    private static final int DATE_SLOTS = 512;

    private final ChunkCursor cursor;
    private final ColumnMetaData column;
    private final ValueKind kind;
    private final Calendar local;

    private Cells cells = new Cells.Longs(new long[0], null);
    private int @Nullable [] ids;
    private boolean @Nullable [] nulls;
    // Rows that share a cell share its string.
    private @Nullable String @Nullable [] strings;
    // Finding a day's midnight in the local zone is slow, and a ledger has few days.
    private final long[] knownDays;
    private final @Nullable Date[] knownDates;

    ColumnAccessor(ChunkCursor cursor, ColumnMetaData column, Calendar local) {
        this.cursor = cursor;
        this.column = column;
        this.kind = ValueKind.of(column);
        this.local = local;
        this.knownDays = new long[kind == ValueKind.DATE ? DATE_SLOTS : 0];
        this.knownDates = new Date[knownDays.length];
    }

    void moveTo(Chunk.Part part) {
        if (!part.cells().equals(cells)) {
            strings = null;
        }
        cells = part.cells();
        ids = part.ids();
        nulls = cells.nulls();
    }

    /** The current row's place in the cells, or {@link #NULL}. */
    private int cell() throws SQLException {
        int row = cursor.row();
        int cell = ids == null ? row : ids[row];
        boolean isNull = nulls != null && nulls[cell];
        cursor.noteNull(isNull);
        return isNull ? NULL : cell;
    }

    private long stored(int cell) {
        return ((Cells.Longs) cells).values()[cell];
    }

    @Override
    public boolean wasNull() {
        return cursor.wasNull();
    }

    @Override
    @Nullable
    Object value() throws SQLException {
        int cell = cell();
        if (cell == NULL) {
            return null;
        }
        return switch (kind) {
            case VARCHAR -> text(cell);
            case BIGINT, INTEGER, SMALLINT -> Long.valueOf(stored(cell));
            case DECIMAL -> decimal(cell);
            case DOUBLE -> Double.valueOf(((Cells.Doubles) cells).values()[cell]);
            case BOOLEAN -> Boolean.valueOf(((Cells.Booleans) cells).values()[cell]);
            case VARBINARY -> bytes(cell);
            case DATE -> LocalDate.ofEpochDay(stored(cell));
            case TIME -> JdbcTimes.dateTimeOfMicros(stored(cell)).toLocalTime();
            case TIMESTAMP -> JdbcTimes.dateTimeOfMicros(stored(cell));
            case OTHER -> throw unreadableAs("a value");
        };
    }

    private String text(int cell) {
        if (ids == null) {
            return decode(cell);
        }
        if (strings == null) {
            strings = new String[cells.size()];
        }
        String text = strings[cell];
        if (text == null) {
            text = decode(cell);
            strings[cell] = text;
        }
        return text;
    }

    private String decode(int cell) {
        Cells.Bytes bytes = (Cells.Bytes) cells;
        return new String(bytes.data(), bytes.starts()[cell], bytes.lengths()[cell], UTF_8);
    }

    private byte[] bytes(int cell) {
        Cells.Bytes bytes = (Cells.Bytes) cells;
        return Arrays.copyOfRange(bytes.data(), bytes.starts()[cell], bytes.starts()[cell] + bytes.lengths()[cell]);
    }

    private BigDecimal decimal(int cell) {
        return cells instanceof Cells.Wide wide
                ? new BigDecimal(wide.values()[cell], column.scale)
                : BigDecimal.valueOf(stored(cell), column.scale);
    }

    @Override
    public @Nullable String getString() throws SQLException {
        if (kind == ValueKind.VARCHAR) {
            int cell = cell();
            return cell == NULL ? null : text(cell);
        }
        Object value = value();
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        } else if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        } else if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        } else if (value instanceof LocalDateTime timestamp) {
            return JdbcTimes.format(timestamp);
        }
        return value == null ? null : value.toString();
    }

    @Override
    public @Nullable BigDecimal getBigDecimal() throws SQLException {
        Object value = value();
        if (value == null || value instanceof BigDecimal) {
            return (BigDecimal) value;
        } else if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        try {
            return new BigDecimal(value.toString().strip());
        } catch (NumberFormatException e) {
            throw unreadableAs("a decimal number");
        }
    }

    @Override
    long whole(long least, long most) throws SQLException {
        int cell = cell();
        if (cell == NULL) {
            return 0;
        }
        try {
            long whole = kind.isInteger()
                    ? stored(cell)
                    : requireNonNull(getBigDecimal()).longValueExact();
            if (whole >= least && whole <= most) {
                return whole;
            }
        } catch (ArithmeticException e) {
            // It has a fraction, or is too large: the same fault as below.
        }
        throw SqlStates.fault(
                SqlStates.OUT_OF_RANGE,
                "OVERFLOW",
                "%s in column \"%s\" is not a whole number from %s to %s; read it with getBigDecimal"
                        .formatted(getString(), column.label, least, most));
    }

    @Override
    public double getDouble() throws SQLException {
        int cell = cell();
        if (cell == NULL) {
            return 0;
        }
        return cells instanceof Cells.Doubles doubles
                ? doubles.values()[cell]
                : requireNonNull(getBigDecimal()).doubleValue();
    }

    @Override
    public boolean getBoolean() throws SQLException {
        int cell = cell();
        if (cell == NULL) {
            return false;
        } else if (cells instanceof Cells.Booleans booleans) {
            return booleans.values()[cell];
        } else if (kind == ValueKind.VARCHAR && text(cell).matches("(?i)true|false")) {
            return Boolean.parseBoolean(text(cell));
        }
        return requireNonNull(getBigDecimal()).signum() != 0;
    }

    @Override
    public byte @Nullable [] getBytes() throws SQLException {
        int cell = cell();
        if (cell != NULL && !(cells instanceof Cells.Bytes)) {
            throw unreadableAs("bytes");
        }
        return cell == NULL ? null : bytes(cell);
    }

    @Override
    public @Nullable Date getDate(@Nullable Calendar calendar) throws SQLException {
        if (kind != ValueKind.DATE || other(calendar) != null) {
            Object value = value();
            return value == null ? null : JdbcTimes.toDate(dateTime(value).toLocalDate(), other(calendar));
        }
        int cell = cell();
        if (cell == NULL) {
            return null;
        }
        long day = stored(cell);
        int slot = Math.floorMod(day, DATE_SLOTS);
        Date known = knownDates[slot];
        if (known == null || knownDays[slot] != day) {
            known = JdbcTimes.toDate(LocalDate.ofEpochDay(day), null);
            knownDays[slot] = day;
            knownDates[slot] = known;
        }
        return JdbcTimes.copy(known);
    }

    @Override
    public @Nullable Time getTime(@Nullable Calendar calendar) throws SQLException {
        Object value = value();
        return value == null ? null : JdbcTimes.toTime(time(value), other(calendar));
    }

    @Override
    public @Nullable Timestamp getTimestamp(@Nullable Calendar calendar) throws SQLException {
        Object value = value();
        return value == null ? null : JdbcTimes.toTimestamp(dateTime(value), other(calendar));
    }

    /** The caller's calendar, if it gave one: Avatica passes its own where it did not. */
    @SuppressWarnings("ReferenceEquality")
    private @Nullable Calendar other(@Nullable Calendar calendar) {
        return calendar == local ? null : calendar;
    }

    @Override
    public @Nullable Object getObject() throws SQLException {
        return switch (kind) {
            case DATE -> getDate(null);
            case TIME -> getTime(null);
            case TIMESTAMP -> getTimestamp(null);
            case INTEGER, SMALLINT -> getObject(Integer.class);
            default -> value();
        };
    }

    @Override
    SQLException unreadableAs(String type) {
        return SqlStates.fault(
                SqlStates.BAD_CAST,
                "TYPE_MISMATCH",
                "the " + kind + " in column \"" + column.label + "\" cannot be read as " + type);
    }
}
