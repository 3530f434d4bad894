package dev.daybook.planner.yaml;

import dev.daybook.planner.type.ColumnType;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** Reads {@code type}, {@code precision} and {@code scale}, which stand side by side wherever a type is stated. */
final class TypeReader {
    static final String DECIMAL_FORM = "A decimal is written as type: decimal, precision: 18, scale: 2.";

    private static final Set<ColumnType.Kind> KINDS = EnumSet.complementOf(EnumSet.of(ColumnType.Kind.NESTED));

    private TypeReader() {}

    /** Empty when no type is stated, or after a fault. */
    static Optional<ColumnType> read(Fields fields) {
        Optional<Value> type = fields.optional("type");
        if (type.filter(TypeReader::hasSqlSize).isPresent()) {
            type.get().reject("writes a size inside a type", DECIMAL_FORM);
            return Optional.empty();
        }
        Optional<ColumnType.Kind> kind = type.flatMap(value -> value.choice(KINDS));
        Optional<Value> precision = fields.optional("precision");
        Optional<Value> scale = fields.optional("scale");
        Optional<Value> size = precision.or(() -> scale);
        if (size.isEmpty() || (type.isPresent() && kind.isEmpty())) {
            return kind.map(ColumnType::of);
        }
        if (!kind.equals(Optional.of(ColumnType.Kind.DECIMAL))) {
            size.get()
                    .reject(
                            "gives a " + size.get().key() + " to a column that is not a decimal",
                            "Add type: decimal, or remove it.");
            return Optional.empty();
        }
        int digits = precision
                .flatMap(value -> value.number(1, ColumnType.MAX_PRECISION))
                .orElse(ColumnType.MAX_PRECISION);
        return Optional.of(ColumnType.decimal(
                digits, scale.flatMap(value -> value.number(0, digits)).orElse(0)));
    }

    private static boolean hasSqlSize(Value type) {
        return type.reportingTo(type.report().discarded()).text().value().matches("(?i)(decimal|numeric) *\\(.*");
    }
}
