package dev.daybook.planner.export;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/** An engine that plans are written for: how it spells things, and how it is made to calculate exactly. */
public abstract sealed class SqlTarget permits SparkTarget, DuckDbTarget {
    public static SqlTarget spark() {
        return new SparkTarget();
    }

    public static SqlTarget duckDb() {
        return new DuckDbTarget();
    }

    /** The statements that come first, on which the results depend. */
    public abstract List<String> settings();

    /** A string literal. It has no NUL character. */
    public abstract String text(String value);

    /** A Parquet file or a folder of them, as a table. */
    public abstract String parquet(Path path);

    /** Whether it can read a Parquet file of this name, with columns of these names, and number its rows. */
    public abstract boolean canRead(String fileName, List<String> columns);

    abstract String name(String identifier);

    abstract String define(Script.View view);

    abstract String raise(String message);

    /** The number, from 0, of a row in its Parquet file. */
    abstract String rowInFile();

    /** A Parquet timestamp, which may be an instant, as its time in UTC. */
    abstract String storedTimestamp(String column);

    /** The name of a type other than a decimal. */
    abstract String type(ColumnType.Kind kind);

    final String type(ColumnType type) {
        return type.kind() == ColumnType.Kind.DECIMAL
                ? "DECIMAL(" + type.precision() + "," + type.scale() + ")"
                : type(type.kind());
    }

    /** The type of whole numbers of 38 digits. */
    abstract String wholeType();

    /** Adds, subtracts or multiplies two exact numbers, or gives NULL if the result overflows. */
    abstract String tried(Object left, char operator, Object right);

    /** A decimal without its fraction. */
    abstract String truncated(Object decimal);

    /** Divides whole numbers that are not negative, and rounds down. NULL if the target cannot. */
    abstract String wholeQuotient(Object dividend, Object divisor);

    /** The quotient of a call's exact operands, rounded to its scale; NULL if that overflows or the divisor is zero. */
    abstract String quotient(Call call);

    /** The sum of decimals that may overflow, or NULL if they do. {@code over} is empty or a window. */
    abstract String wideSum(Select select, Term argument, boolean distinct, String over);

    /** Whether a regular expression occurs in a text. */
    abstract String matches(Object text, String pattern);

    abstract String startsWith(Object text, Object part);

    abstract String endsWith(Object text, Object part);

    /** Whether UPPER and LOWER may change a text's length, as Unicode asks. */
    abstract boolean hasFullCaseMapping();

    /** Whether its window functions are known to skip NULLs as ours do. */
    abstract boolean canIgnoreNulls();

    /** A date or timestamp, so many months and days later, as a timestamp. */
    abstract String moved(Object moment, Object months, Object days);

    abstract String daysBetween(Object start, Object end);

    /** Monday is 1. */
    abstract String dayOfWeek(Object moment);

    final String cast(Object value, ColumnType type) {
        return "CAST(" + value + " AS " + type(type) + ")";
    }

    final Term literal(@Nullable Object value, ColumnType type) {
        String sql;
        if (value == null) {
            sql = cast("NULL", type);
        } else if (value instanceof String string) {
            sql = text(string);
        } else if (value instanceof Boolean) {
            sql = Values.quote(value);
        } else if (value instanceof ByteString bytes) {
            sql = "unhex('" + bytes + "')";
        } else {
            sql = cast(text(Values.format(value)), type);
        }
        return new Term(sql, type, null, value);
    }

    final DaybookException cannot(String what, Function<ErrorCode, Fault> place) {
        Fault begun = place.apply(ErrorCode.UNSUPPORTED);
        return new Fault(
                        begun.code(),
                        begun.location(),
                        begun.operation(),
                        begun.message() + "uses " + what + ", which " + this + " cannot compute exactly",
                        begun.excerpt(),
                        "Write it another way, or run the project on Daybook's own engine.")
                .toException();
    }
}
