package dev.daybook.adapters.database;

import dev.daybook.adapters.database.RemoteColumn.Storage;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import dev.daybook.planner.type.Values;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.avatica.util.ByteString;

/** Puts the values of an output's column into a table's, or refuses: a database would round or cut them unasked. */
record ColumnFit(Column source, RemoteColumn target, Vendor vendor) {
    /** Each column's place in the table, or every reason why some have none. */
    static List<ColumnFit> of(List<Column> columns, List<RemoteColumn> targets, Database database) {
        Faults faults = new Faults();
        List<ColumnFit> fits = new ArrayList<>();
        for (Column column : columns) {
            Optional<RemoteColumn> target = targets.stream()
                    .filter(each -> each.name().equalsIgnoreCase(column.name()))
                    .min(Comparator.comparing(each -> !each.name().equals(column.name())));
            if (target.isEmpty()) {
                faults.add(
                        Fault.of(
                                        ErrorCode.COLUMN_NOT_FOUND,
                                        database.shownName() + " has no column \"" + column.name() + "\"")
                                .withHint(
                                        Suggestions.hint(
                                                        column.name(),
                                                        targets.stream()
                                                                .map(RemoteColumn::name)
                                                                .toList())
                                                + "\nAdd it to the table, or list the ones to write under \"columns\". \"_period\" is always written."));
            } else if (!canHold(target.get(), column.type())) {
                faults.add(Fault.of(
                                ErrorCode.TYPE_MISMATCH,
                                "column \"" + column.name() + "\" is " + column.type() + ", but "
                                        + target.get().typeName() + " in " + database.shownName())
                        .withHint("Cast it in an update, or change the table."));
            } else {
                fits.add(new ColumnFit(column, target.get(), database.vendor()));
            }
        }
        faults.throwIfAny();
        return fits;
    }

    /** Text goes only into text: as a number, 0012 would be 12. */
    private static boolean canHold(RemoteColumn target, ColumnType type) {
        boolean staysText = !type.equals(ColumnType.STRING) || target.type().equals(ColumnType.STRING);
        return target.storage() != Storage.OPAQUE && staysText && Conversions.canConvert(type, target.type());
    }

    /** The type of the values that {@link #apply} gives. */
    ColumnType type() {
        return target.storage() == Storage.OPEN_NUMBER
                        || (target.storage() == Storage.FLOATING
                                && source.type().isExact()
                                && target.typeName().indexOf('(') < 0)
                ? source.type()
                : target.type();
    }

    /** Throws {@code WRITE_FAILED} for a value that the table would not give back as it is. */
    Object apply(Object value, ColumnType from) {
        try {
            Object converted = Conversions.lossless(value, from, type());
            Optional<String> objection = vendor.objection(converted).or(() -> objection(converted));
            if (objection.isPresent()) {
                throw refusal(value, objection.get());
            }
            return converted;
        } catch (ValueException e) {
            throw refusal(value, "it holds only " + type());
        }
    }

    private Optional<String> objection(Object value) {
        int limit = target.limit();
        boolean fits;
        if (value instanceof String text) {
            if (target.storage() == Storage.PADDED && text.endsWith(" ")) {
                return Optional.of("it does not keep spaces at the end");
            }
            fits = text.length() <= limit || text.codePointCount(0, text.length()) <= limit;
        } else if (value instanceof ByteString bytes) {
            fits = bytes.length() <= limit;
        } else if (target.storage() == Storage.OPEN_NUMBER) {
            fits = limit == RemoteColumn.UNLIMITED || hasScale(value, limit);
        } else if (value instanceof Long number) {
            fits = limit >= Long.SIZE || number >> (limit - 1) == number >> (Long.SIZE - 1);
        } else if (value instanceof BigDecimal number && target.storage() == Storage.FLOATING) {
            fits = Values.toDecimal(asLongOrDouble(number)).compareTo(number) == 0;
        } else if (value instanceof Double number && target.storage() == Storage.SINGLE) {
            fits = Double.valueOf(Float.toString(number.floatValue())).equals(number);
        } else if (value instanceof LocalTime || value instanceof LocalDateTime) {
            fits = hasScale(BigDecimal.valueOf(((Temporal) value).get(ChronoField.NANO_OF_SECOND), 9), limit);
        } else {
            fits = true;
        }
        return fits ? Optional.empty() : Optional.of("it would be rounded or cut");
    }

    private static boolean hasScale(Object number, int scale) {
        if (number instanceof Double real && !Double.isFinite(real)) {
            return false;
        }
        BigDecimal exact = Values.toDecimal(number);
        return exact.signum() == 0 || exact.stripTrailingZeros().scale() <= scale;
    }

    static Object asLongOrDouble(BigDecimal number) {
        return hasScale(number, 0) && number.toBigInteger().bitLength() < Long.SIZE
                ? (Object) number.longValue()
                : (Object) Double.parseDouble(number.toString());
    }

    private DaybookException refusal(Object value, String reason) {
        return Fault.of(
                        ErrorCode.WRITE_FAILED,
                        Values.quote(value) + " does not fit the table's column \"" + target.name() + "\" ("
                                + target.typeName() + "): " + reason)
                .withHint("Widen the column, or change the value in an update, as with ROUND.")
                .toException();
    }
}
