package dev.daybook.adapters.parquet;

import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.ColumnType;
import java.math.BigInteger;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** A column of a file being written, and how it is stored. Every column may hold NULLs. */
record OutputColumn(ColumnType type, SchemaElement element) {
    private static final int INT_DIGITS = 9;

    static OutputColumn of(Column column) {
        SchemaElement element = new SchemaElement(column.name()).setRepetition_type(FieldRepetitionType.OPTIONAL);
        TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
        // Times get no converted type, which older readers would take to mean UTC.
        return new OutputColumn(
                column.type(),
                switch (column.type().kind()) {
                    case STRING ->
                        element.setType(Type.BYTE_ARRAY)
                                .setLogicalType(LogicalType.STRING(new StringType()))
                                .setConverted_type(ConvertedType.UTF8);
                    case BINARY -> element.setType(Type.BYTE_ARRAY);
                    case INTEGER -> element.setType(Type.INT64);
                    case DOUBLE -> element.setType(Type.DOUBLE);
                    case BOOLEAN -> element.setType(Type.BOOLEAN);
                    case DECIMAL -> decimal(element, column.type());
                    case DATE ->
                        element.setType(Type.INT32)
                                .setLogicalType(LogicalType.DATE(new DateType()))
                                .setConverted_type(ConvertedType.DATE);
                    case TIME ->
                        element.setType(Type.INT64).setLogicalType(LogicalType.TIME(new TimeType(false, micros)));
                    case TIMESTAMP ->
                        element.setType(Type.INT64)
                                .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(false, micros)));
                    case NESTED -> throw new IllegalArgumentException("column " + column.name() + " is nested");
                });
    }

    private static SchemaElement decimal(SchemaElement element, ColumnType type) {
        if (type.precision() <= StoredDecimals.LONG_DIGITS) {
            element.setType(type.precision() <= INT_DIGITS ? Type.INT32 : Type.INT64);
        } else {
            int magnitudeBits = BigInteger.TEN.pow(type.precision()).bitLength();
            element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(magnitudeBits / Byte.SIZE + 1);
        }
        return element.setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())))
                .setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(type.precision())
                .setScale(type.scale());
    }

    String name() {
        return element.getName();
    }

    Type storage() {
        return element.getType();
    }

    PlainEncoder newPlainEncoder() {
        return switch (type.kind()) {
            case STRING, BINARY -> new BytesEncoder(type.kind() == ColumnType.Kind.STRING);
            case DOUBLE -> new DoubleEncoder();
            case BOOLEAN -> new BooleanEncoder();
            default -> new ExactEncoder(this);
        };
    }

    /** Null for booleans, which take a bit each as they are. */
    @Nullable
    DictionaryBuilder newDictionary() {
        return switch (type.kind()) {
            case STRING, BINARY -> new BytesDictionary();
            case BOOLEAN -> null;
            default -> new NumberDictionary(type.kind() == ColumnType.Kind.DOUBLE);
        };
    }
}
