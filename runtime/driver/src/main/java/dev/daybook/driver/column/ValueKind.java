package dev.daybook.driver.column;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Arrays;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.Rep;

/** The SQL types of results, by their SQL names. The two small integers occur only in metadata. */
public enum ValueKind {
    BIGINT(Types.BIGINT, Rep.LONG, Long.class),
    VARBINARY(Types.VARBINARY, Rep.BYTE_STRING, byte[].class),
    DECIMAL(Types.DECIMAL, Rep.NUMBER, BigDecimal.class),
    INTEGER(Types.INTEGER, Rep.INTEGER, Integer.class),
    SMALLINT(Types.SMALLINT, Rep.SHORT, Short.class),
    DOUBLE(Types.DOUBLE, Rep.DOUBLE, Double.class),
    VARCHAR(Types.VARCHAR, Rep.STRING, String.class),
    BOOLEAN(Types.BOOLEAN, Rep.BOOLEAN, Boolean.class),
    DATE(Types.DATE, Rep.INTEGER, Date.class),
    TIME(Types.TIME, Rep.INTEGER, Time.class),
    TIMESTAMP(Types.TIMESTAMP, Rep.LONG, Timestamp.class),
    /** A nested column, which is listed but cannot be selected. */
    OTHER(Types.OTHER, Rep.OBJECT, Object.class);

    private final int jdbcType;
    private final Rep rep;
    private final Class<?> jdbcClass;

    ValueKind(int jdbcType, Rep rep, Class<?> jdbcClass) {
        this.jdbcType = jdbcType;
        this.rep = rep;
        this.jdbcClass = jdbcClass;
    }

    public static ValueKind of(ColumnMetaData column) {
        return Arrays.stream(values())
                .filter(kind -> kind.jdbcType == column.type.id)
                .findFirst()
                .orElse(OTHER);
    }

    public int jdbcType() {
        return jdbcType;
    }

    /** The class of what {@code getObject} returns. */
    public Class<?> jdbcClass() {
        return jdbcClass;
    }

    public ColumnMetaData.AvaticaType toAvatica() {
        return ColumnMetaData.scalar(jdbcType, name(), rep);
    }

    public boolean isNumeric() {
        return isInteger() || this == DECIMAL || this == DOUBLE;
    }

    boolean isInteger() {
        return this == BIGINT || this == INTEGER || this == SMALLINT;
    }
}
