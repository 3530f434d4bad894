package dev.daybook.driver.column;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Struct;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Map;
import org.apache.calcite.avatica.util.Cursor;
import org.joou.UByte;
import org.joou.UInteger;
import org.joou.ULong;
import org.joou.UShort;
import org.jspecify.annotations.Nullable;

/** The getters that are other getters in another wrapping, and those for types that Daybook does not have. */
abstract class DerivedAccessor implements Cursor.Accessor {
    /** The value as an exact, zoneless Java object. */
    abstract @Nullable Object value() throws SQLException;

    /** The value as a whole number within the bounds; zero for NULL. */
    abstract long whole(long least, long most) throws SQLException;

    abstract SQLException unreadableAs(String type);

    @Override
    public final byte getByte() throws SQLException {
        return (byte) whole(Byte.MIN_VALUE, Byte.MAX_VALUE);
    }

    @Override
    public final short getShort() throws SQLException {
        return (short) whole(Short.MIN_VALUE, Short.MAX_VALUE);
    }

    @Override
    public final int getInt() throws SQLException {
        return (int) whole(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    @Override
    public final long getLong() throws SQLException {
        return whole(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    @Override
    public final float getFloat() throws SQLException {
        return (float) getDouble();
    }

    @Override
    public final @Nullable BigDecimal getBigDecimal(int scale) throws SQLException {
        BigDecimal exact = getBigDecimal();
        return exact == null ? null : exact.setScale(scale, RoundingMode.HALF_UP);
    }

    @Override
    public final <T> @Nullable T getObject(Class<T> type) throws SQLException {
        Object value = value();
        if (value == null) {
            return null;
        }
        Object converted = type != Object.class && type.isInstance(value) ? value : convert(value, type);
        if (!type.isInstance(converted)) {
            throw unreadableAs(type.getSimpleName());
        }
        return type.cast(converted);
    }

    private @Nullable Object convert(Object value, Class<?> type) throws SQLException {
        return switch (type.getName()) {
            case "java.lang.String" -> getString();
            case "java.lang.Boolean" -> getBoolean();
            case "java.lang.Byte" -> getByte();
            case "java.lang.Short" -> getShort();
            case "java.lang.Integer" -> getInt();
            case "java.lang.Long" -> getLong();
            case "java.lang.Float" -> getFloat();
            case "java.lang.Double" -> getDouble();
            case "java.math.BigDecimal" -> getBigDecimal();
            case "java.math.BigInteger" -> wholeOfAnySize();
            case "java.sql.Date" -> getDate(null);
            case "java.sql.Time" -> getTime(null);
            case "java.sql.Timestamp" -> getTimestamp(null);
            case "java.time.LocalDate" -> dateTime(value).toLocalDate();
            case "java.time.LocalTime" -> time(value);
            case "java.time.LocalDateTime" -> dateTime(value);
            case "java.time.OffsetDateTime" -> dateTime(value).atOffset(ZoneOffset.UTC);
            case "java.time.Instant" -> dateTime(value).toInstant(ZoneOffset.UTC);
            default -> getObject();
        };
    }

    final BigInteger wholeOfAnySize() throws SQLException {
        try {
            return getBigDecimal().toBigIntegerExact();
        } catch (ArithmeticException e) {
            throw unreadableAs("a whole number");
        }
    }

    final LocalDateTime dateTime(Object value) throws SQLException {
        if (value instanceof LocalDateTime timestamp) {
            return timestamp;
        } else if (value instanceof LocalDate date) {
            return date.atStartOfDay();
        }
        throw unreadableAs("a date or timestamp");
    }

    final LocalTime time(Object value) throws SQLException {
        if (value instanceof LocalTime time) {
            return time;
        } else if (value instanceof LocalDateTime timestamp) {
            return timestamp.toLocalTime();
        }
        throw unreadableAs("a time");
    }

    @Override
    public final Object getObject(Map<String, Class<?>> types) throws SQLException {
        return getObject();
    }

    @Override
    public final String getNString() throws SQLException {
        return getString();
    }

    @Override
    public final @Nullable Reader getCharacterStream() throws SQLException {
        String text = getString();
        return text == null ? null : new StringReader(text);
    }

    @Override
    public final @Nullable Reader getNCharacterStream() throws SQLException {
        return getCharacterStream();
    }

    @Override
    public final @Nullable InputStream getBinaryStream() throws SQLException {
        byte[] bytes = getBytes();
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public final @Nullable InputStream getAsciiStream() throws SQLException {
        return getBinaryStream();
    }

    @Override
    public final InputStream getUnicodeStream() throws SQLException {
        throw unreadableAs("a Unicode stream");
    }

    @Override
    public final UByte getUByte() throws SQLException {
        throw unreadableAs("an unsigned number");
    }

    @Override
    public final UShort getUShort() throws SQLException {
        throw unreadableAs("an unsigned number");
    }

    @Override
    public final UInteger getUInt() throws SQLException {
        throw unreadableAs("an unsigned number");
    }

    @Override
    public final ULong getULong() throws SQLException {
        throw unreadableAs("an unsigned number");
    }

    @Override
    public final Ref getRef() throws SQLException {
        throw unreadableAs("a REF");
    }

    @Override
    public final Blob getBlob() throws SQLException {
        throw unreadableAs("a BLOB");
    }

    @Override
    public final Clob getClob() throws SQLException {
        throw unreadableAs("a CLOB");
    }

    @Override
    public final NClob getNClob() throws SQLException {
        throw unreadableAs("an NCLOB");
    }

    @Override
    public final Array getArray() throws SQLException {
        throw unreadableAs("an array");
    }

    @Override
    public final Struct getStruct() throws SQLException {
        throw unreadableAs("a struct");
    }

    @Override
    public final URL getURL() throws SQLException {
        throw unreadableAs("a URL");
    }

    @Override
    public final SQLXML getSQLXML() throws SQLException {
        throw unreadableAs("XML");
    }
}
