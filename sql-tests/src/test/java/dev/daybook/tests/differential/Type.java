package dev.daybook.tests.differential;

import java.math.BigDecimal;
import java.util.Locale;

/** A type of the model. Integers and decimals are both held as {@link BigDecimal}s of the type's scale. */
record Type(Sort sort, int precision, int scale) {
    static final Type INTEGER = new Type(Sort.INTEGER, 0, 0);
    static final Type DOUBLE = new Type(Sort.DOUBLE, 0, 0);
    static final Type STRING = new Type(Sort.STRING, 0, 0);
    static final Type BOOLEAN = new Type(Sort.BOOLEAN, 0, 0);
    static final Type DATE = new Type(Sort.DATE, 0, 0);

    enum Sort {
        INTEGER,
        DECIMAL,
        DOUBLE,
        STRING,
        BOOLEAN,
        DATE
    }

    static Type decimal(int precision, int scale) {
        return new Type(Sort.DECIMAL, precision, scale);
    }

    /** The type of a computed decimal, which is limited only by the 38 digits. */
    static Type computed(int scale) {
        return decimal(38, scale);
    }

    boolean isExact() {
        return sort == Sort.INTEGER || sort == Sort.DECIMAL;
    }

    boolean isLike(Type other) {
        return sort == other.sort || (isExact() && other.isExact());
    }

    /** Whether a number of this scale is within range. */
    boolean fits(BigDecimal value) {
        return sort == Sort.INTEGER ? value.unscaledValue().bitLength() < Long.SIZE : value.precision() <= precision;
    }

    String name() {
        return sort.name().toLowerCase(Locale.ROOT);
    }

    String sql() {
        return sort == Sort.DECIMAL ? "decimal(" + precision + "," + scale + ")" : name();
    }
}
