package dev.daybook.draft;

import dev.daybook.planner.lowering.PeriodConditions;
import dev.daybook.planner.period.Calendar;
import dev.daybook.planner.period.Period;
import dev.daybook.planner.period.PeriodLevel;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.SystemColumn;
import dev.daybook.planner.type.Values;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column of the definition, and what has been learnt of it from the files so far. */
final class DraftColumn {
    private static final int MONEY_DIGITS = 18;
    private static final int CENTS = 2;

    /** A double with more places than this is a measurement, or has been damaged by arithmetic. */
    private static final int MOST_MONEY_PLACES = 6;

    private final String name;
    private final String header;
    private @Nullable ColumnType seenType;
    private boolean typedByFile;
    private int files;
    private boolean hasNulls;
    private int places = CENTS;

    /** The levels of the periods that its texts name; null once one of them names none. */
    private @Nullable Set<PeriodLevel> levels = EnumSet.noneOf(PeriodLevel.class);

    private @Nullable Object previous;

    DraftColumn(String name, String header) {
        this.name = name;
        this.header = header;
    }

    String name() {
        return name;
    }

    String header() {
        return header;
    }

    /** How many files have it. */
    int files() {
        return files;
    }

    /** Notes that one more file has it, with this type if that has any values. */
    void foundAs(@Nullable ColumnType type, boolean declaredByFile) {
        files++;
        typedByFile |= declaredByFile;
        ColumnType known = seenType;
        if (known == null || type == null) {
            seenType = known == null ? type : known;
        } else if (known.isExact() && type.isExact() && known.kind() != type.kind() && !typedByFile) {
            // Whole amounts in one export are no reason to make room for every integer.
            ColumnType decimal = known.scale() > type.scale() ? known : type;
            seenType = ColumnType.decimal(ColumnType.MAX_PRECISION, decimal.scale());
        } else {
            seenType = Conversions.widen(known, type)
                    .orElse(known.isNumeric() && type.isNumeric() ? ColumnType.DOUBLE : ColumnType.STRING);
        }
    }

    /** Whether {@link #observe} can learn anything more from values of this type. */
    boolean isCurious(ColumnType stored) {
        return switch (stored.kind()) {
            case STRING -> levels != null;
            case DATE, TIMESTAMP -> !hasNulls;
            case DOUBLE -> Naming.isMoney(name) && places <= MOST_MONEY_PLACES;
            default -> false;
        };
    }

    void observe(@Nullable Object value) {
        if (value == null) {
            hasNulls = true;
        } else if (value instanceof Double number) {
            boolean fits = Double.isFinite(number) && Math.abs(number) < 1e12;
            places = Math.max(
                    places, fits ? Values.toDecimal(number).stripTrailingZeros().scale() : Integer.MAX_VALUE);
        } else if (value instanceof String text && levels != null && !text.equals(previous)) {
            Optional<Period> period = Calendar.GREGORIAN.find(text);
            if (period.isPresent()) {
                levels.add(period.get().level());
            } else {
                levels = null;
            }
        }
        previous = value;
    }

    /** The type to declare. Until all values have been observed, it is the one to read them as. */
    ColumnType type() {
        ColumnType type = seenType;
        boolean isWhole = ColumnType.INTEGER.equals(type) && !typedByFile;
        if (name.equals(PeriodConditions.VALID_FROM) || name.equals(PeriodConditions.VALID_TO)) {
            return ColumnType.TIMESTAMP.equals(type) ? ColumnType.TIMESTAMP : ColumnType.DATE;
        } else if ((isWhole || type == null) && Naming.isMoney(name)) {
            return ColumnType.decimal(MONEY_DIGITS, CENTS);
        } else if (type == null || (isWhole && (Naming.isCode(name) || isPeriodColumn()))) {
            return ColumnType.STRING;
        } else if (type.equals(ColumnType.DOUBLE)
                && typedByFile
                && Naming.isMoney(name)
                && places <= MOST_MONEY_PLACES) {
            return ColumnType.decimal(MONEY_DIGITS, places);
        }
        return type;
    }

    boolean isPeriodColumn() {
        return name.equals(SystemColumn.PERIOD.columnName());
    }

    /** The level of the periods, if every row names one. */
    Optional<PeriodLevel> periodLevel() {
        return levels != null && levels.size() == 1 && !hasNulls && type().equals(ColumnType.STRING)
                ? levels.stream().findFirst()
                : Optional.empty();
    }

    /** Whether every row has a date or a timestamp. */
    boolean isAlwaysDated() {
        return !hasNulls && (type().equals(ColumnType.DATE) || type().equals(ColumnType.TIMESTAMP));
    }
}
