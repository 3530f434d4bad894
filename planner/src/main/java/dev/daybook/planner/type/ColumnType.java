package dev.daybook.planner.type;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Locale;

/** The type of a column or an expression. Precision and scale are zero except for decimals. */
public record ColumnType(Kind kind, int precision, int scale) {
    public static final int MAX_PRECISION = 38;

    /** The least scale of a quotient, and the scale at which a product is capped. */
    public static final int QUOTIENT_SCALE = 18;

    public static final ColumnType STRING = of(Kind.STRING);
    public static final ColumnType INTEGER = of(Kind.INTEGER);
    public static final ColumnType DOUBLE = of(Kind.DOUBLE);
    public static final ColumnType BOOLEAN = of(Kind.BOOLEAN);
    public static final ColumnType BINARY = of(Kind.BINARY);
    public static final ColumnType DATE = of(Kind.DATE);
    public static final ColumnType TIME = of(Kind.TIME);
    public static final ColumnType TIMESTAMP = of(Kind.TIMESTAMP);
    public static final ColumnType NESTED = of(Kind.NESTED);

    /** Each kind names the class of its boxed values. */
    public enum Kind {
        /** {@link String}. */
        STRING,
        /** {@link Long}. */
        INTEGER,
        /** {@link java.math.BigDecimal}, always at the type's scale. */
        DECIMAL,
        /** {@link Double}. */
        DOUBLE,
        /** {@link Boolean}. */
        BOOLEAN,
        /** {@link org.apache.calcite.avatica.util.ByteString}. */
        BINARY,
        /** {@link java.time.LocalDate}. */
        DATE,
        /** {@link java.time.LocalTime}, in whole microseconds. */
        TIME,
        /** {@link java.time.LocalDateTime}, in whole microseconds. */
        TIMESTAMP,
        /** A file's list, map or struct. It has no values: a plan may pass it by, but not use it. */
        NESTED
    }

    public ColumnType {
        boolean valid = kind == Kind.DECIMAL
                ? precision >= 1 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision
                : precision == 0 && scale == 0;
        checkArgument(valid, "no such type: %s(%s, %s)", kind, precision, scale);
    }

    /** A bare decimal has 38 digits, 9 of them after the point. */
    public static ColumnType of(Kind kind) {
        return kind == Kind.DECIMAL ? decimal(MAX_PRECISION, 9) : new ColumnType(kind, 0, 0);
    }

    public static ColumnType decimal(int precision, int scale) {
        return new ColumnType(Kind.DECIMAL, precision, scale);
    }

    public boolean isExact() {
        return kind == Kind.INTEGER || kind == Kind.DECIMAL;
    }

    public boolean isNumeric() {
        return isExact() || kind == Kind.DOUBLE;
    }

    /** The digits before the point that an exact type can need. */
    public int integerDigits() {
        return kind == Kind.INTEGER ? 19 : precision - scale;
    }

    @Override
    public String toString() {
        String name = kind.name().toLowerCase(Locale.ROOT);
        return kind == Kind.DECIMAL ? name + "(" + precision + "," + scale + ")" : name;
    }
}
