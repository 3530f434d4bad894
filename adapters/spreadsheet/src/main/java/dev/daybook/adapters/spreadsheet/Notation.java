package dev.daybook.adapters.spreadsheet;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.SystemFaults;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How one column of one file writes its numbers or dates. That is learnt from the file's top, whichever rows a run
 * wants, and only when a cell raises the question: a cell with one reading must agree with the column's first such
 * cell, and a cell with two takes the one that all of the others leave. Threads may share it.
 */
final class Notation {
    private static final int GROUP_DIGITS = 3;
    private static final int LONGEST_SINGLE_GROUP = "-123.456".length();

    private final Column column;
    private final int position;
    private final Table table;
    private final Convention either;
    private final Supplier<List<Witness<Convention>>> firstConvention;
    private final Supplier<List<Witness<Convention>>> allConventions;
    private final Supplier<List<Witness<String>>> firstCurrency;

    /** The decimal mark, once known, of cells such as {@code 1.25} and of cells such as {@code 1.250}. */
    private volatile char evidentMark;

    private volatile char doubtfulMark;

    /** The first cell of the column to show something. */
    private record Witness<T>(T shown, String cell, Section section, long line) {
        @Override
        public String toString() {
            return Values.quote(cell) + " (" + section.place(line) + ") has " + shown;
        }
    }

    Notation(Table table, Column column, int position) {
        this.table = table;
        this.column = column;
        this.position = position;
        Convention usual = column.type().isNumeric() ? Convention.DECIMAL_POINT : Convention.DAY_FIRST;
        this.either = usual;
        this.firstConvention = Suppliers.memoize(() -> witnesses(usual::shownBy, 1));
        this.allConventions = Suppliers.memoize(() -> witnesses(usual::shownBy, 2));
        this.firstCurrency = Suppliers.memoize(() -> witnesses(NumberText::currency, 1));
        Convention stated = table.options().numbers();
        this.evidentMark = stated == null ? PlainCells.NO_MARK : stated.mark();
        this.doubtfulMark = evidentMark;
    }

    Column column() {
        return column;
    }

    int position() {
        return position;
    }

    /** The decimal mark that {@link #standardize} is already known to take in a number of this shape. */
    char provenMark(String number) {
        int length = number.length();
        boolean mayBeGroup = length > GROUP_DIGITS
                && length <= LONGEST_SINGLE_GROUP
                && number.charAt(length - GROUP_DIGITS - 1) < '0';
        return mayBeGroup ? doubtfulMark : evidentMark;
    }

    /** The cell in Daybook's own spelling; unchanged if it is in none that is known here. */
    String standardize(String text) {
        DateFormat dateFormat = table.options().dateFormat();
        if (!column.type().isNumeric()) {
            return dateFormat == null ? underEitherConvention(text) : dateFormat.standardize(text);
        }
        checkCurrency(text);
        Convention stated = table.options().numbers();
        if (stated == null) {
            return underEitherConvention(text);
        }
        String number = stated.read(text);
        if (number == null && stated.rival().read(text) != null) {
            throw unreadable(text, "it has " + stated.rival() + ", but " + option() + " is \"" + stated.mark() + "\"");
        }
        return requireNonNullElse(number, text);
    }

    static ValueException unreadable(String cell, String reason) {
        return new ValueException(ErrorCode.BAD_DATA, "cannot read " + Values.quote(cell) + ": " + reason);
    }

    private String underEitherConvention(String text) {
        String one = either.read(text);
        String other = either.rival().read(text);
        if (one == null && other == null && !column.type().isNumeric() && DateText.hasShortYear(text)) {
            throw unreadable(text, "its year has two digits; set the option " + option() + ", as in dd/MM/yy");
        } else if (Objects.equals(one, other)) {
            return requireNonNullElse(one, text);
        } else if (one != null && other != null) {
            return settle(text, one, other) == either ? one : other;
        }
        Convention own = one != null ? either : either.rival();
        for (Witness<Convention> first : firstConvention.get()) {
            if (first.shown() != own) {
                throw unreadable(
                        text, "it has " + own + ", but " + first + "; one " + option() + " must fit the whole column");
            }
        }
        evidentMark = own.mark();
        return requireNonNullElse(one, other);
    }

    private Convention settle(String text, String one, String other) {
        List<Witness<Convention>> seen = allConventions.get();
        if (seen.size() > 1) {
            throw unreadable(
                    text, seen.get(0) + ", but " + seen.get(1) + "; one " + option() + " must fit the whole column");
        } else if (seen.size() == 1) {
            doubtfulMark = seen.get(0).shown().mark();
            return seen.get(0).shown();
        } else if (!presumesPoint(text)) {
            String choices = column.type().isNumeric() ? "\".\" or \",\"" : DateText.patterns(text);
            throw unreadable(
                    text,
                    "it may be " + one + " or " + other + ", and no other cell of the column tells; set the option "
                            + option() + " to " + choices);
        }
        doubtfulMark = text.indexOf('.') < 0 ? PlainCells.NO_MARK : '.';
        return Convention.DECIMAL_POINT;
    }

    /** Between commas 1.250 is a fraction if its column has room for one, and "1,250" is whole if its column is. */
    private boolean presumesPoint(String text) {
        ColumnType type = column.type();
        if (!table.commaSeparated() || !type.isNumeric()) {
            return false;
        }
        return text.indexOf('.') < 0
                ? type.isExact() && type.scale() == 0
                : !type.isExact() || type.scale() >= GROUP_DIGITS;
    }

    private void checkCurrency(String text) {
        String currency = NumberText.currency(text);
        if (currency != null) {
            for (Witness<String> first : firstCurrency.get()) {
                if (!first.shown().equals(currency)) {
                    throw unreadable(
                            text, first + "; amounts in several currencies need a column that names each one's");
                }
            }
        }
    }

    private String option() {
        return column.type().isNumeric() ? ReadOptions.DECIMAL_MARK : ReadOptions.DATE_FORMAT;
    }

    /** Reads the column until so many different things have been shown, or to its end. */
    private <T> List<Witness<T>> witnesses(Function<String, @Nullable T> shown, int enough) {
        Map<T, Witness<T>> found = new LinkedHashMap<>();
        String[] recent = new String[1 << 12];
        try {
            table.scan((row, section) -> {
                String cell = row.cells()[position];
                if (cell == null
                        || row.kind(position) != Row.Kind.TEXT
                        || table.options().isNull(cell)) {
                    return true;
                }
                int slot = cell.hashCode() & (recent.length - 1);
                T sign = cell.equals(recent[slot]) ? null : shown.apply(cell.strip());
                recent[slot] = cell;
                if (sign != null) {
                    found.putIfAbsent(sign, new Witness<>(sign, cell, section, row.line()));
                }
                return found.size() < enough;
            });
        } catch (IOException e) {
            throw SystemFaults.reading(table.name(), e);
        }
        return List.copyOf(found.values());
    }
}
