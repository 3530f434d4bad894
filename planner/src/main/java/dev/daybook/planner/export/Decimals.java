package dev.daybook.planner.export;

import dev.daybook.planner.type.ColumnType;
import java.math.BigDecimal;

/** SQL that moves exact numbers between types and scales. A number that does not fit becomes NULL. */
final class Decimals {
    private Decimals() {}

    static int digits(ColumnType exact) {
        return exact.integerDigits() + exact.scale();
    }

    static ColumnType widest(int scale) {
        return ColumnType.decimal(ColumnType.MAX_PRECISION, scale);
    }

    static Term widest(Select select, Term number) {
        return widest(select, number, number.type().scale());
    }

    static Term widest(Select select, Term number, int scale) {
        return fit(select, number, widest(scale));
    }

    /** Rounds half away from zero. */
    static Term fit(Select select, Term number, ColumnType type) {
        if (number.type().equals(type)) {
            return number;
        }
        // Spark's cast to an integer truncates.
        boolean truncates = type.equals(ColumnType.INTEGER) && number.type().scale() > 0;
        Term rounded = truncates ? widest(select, number, 0) : number;
        return new Term(
                select.let("TRY_CAST(%s AS %s)", rounded, select.target().type(type)), type);
    }

    /** Its digits without the point, as a whole number. */
    static String unscaled(Select select, Term number) {
        SqlTarget target = select.target();
        Object digits = number.type().scale() == 0
                ? number
                : "replace(" + target.cast(number, ColumnType.STRING) + ", '.', '')";
        return select.let("CAST(%s AS %s)", digits, target.wholeType());
    }

    /** The inverse of {@link #unscaled}. */
    static Term scaled(Select select, String whole, int scale) {
        Term unit = select.target().literal(BigDecimal.valueOf(1, scale), widest(scale));
        return new Term(select.let("TRY_CAST(%s AS DECIMAL(38,0)) * %s", whole, unit), widest(scale));
    }

    /** A power of ten below 10^38, as a whole number. */
    static String power(Select select, int exponent) {
        return "CAST('1" + "0".repeat(exponent) + "' AS " + select.target().wholeType() + ")";
    }
}
