package dev.daybook.adapters.parquet;

import dev.daybook.adapters.parquet.FileColumn.Meaning;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** Gives each top-level field of a file's schema its Daybook type. */
final class FileSchema {
    private static final ColumnType UNSIGNED_LONG = ColumnType.decimal(20, 0);
    private static final int UUID_LENGTH = 16;

    private final SchemaElement element;
    private final int leaf;

    private FileSchema(SchemaElement element, int leaf) {
        this.element = element;
        this.leaf = leaf;
    }

    /** The schema is a tree, listed depth first from its root. */
    static List<FileColumn> columns(List<SchemaElement> schema) {
        List<FileColumn> columns = new ArrayList<>();
        int next = 1;
        int leaves = 0;
        for (int field = 0; field < schema.get(0).getNum_children(); field++) {
            columns.add(new FileSchema(schema.get(next), leaves).column());
            for (long pending = 1; pending > 0; pending--) {
                SchemaElement descendant = schema.get(next++);
                pending += descendant.getNum_children();
                leaves += isLeaf(descendant) ? 1 : 0;
            }
        }
        UnreadableException.check(next == schema.size(), "the schema is damaged");
        return List.copyOf(columns);
    }

    private static boolean isLeaf(SchemaElement element) {
        return element.getNum_children() == 0 && element.isSetType();
    }

    private FileColumn column() {
        if (!isLeaf(element) || element.getRepetition_type() == FieldRepetitionType.REPEATED) {
            return as(ColumnType.NESTED, Meaning.UNORDERED);
        }
        require(element.isSetRepetition_type());
        require(element.getType() != Type.FIXED_LEN_BYTE_ARRAY || element.getType_length() > 0);
        if (element.isSetLogicalType() && element.getLogicalType().isSet()) {
            return annotated(element.getLogicalType());
        } else if (element.isSetConverted_type()) {
            return annotated(element.getConverted_type());
        }
        return stored(element.isSetLogicalType() ? Meaning.UNORDERED : Meaning.AS_STORED);
    }

    private FileColumn annotated(LogicalType logical) {
        return switch (logical.getSetField()) {
            case STRING, ENUM, JSON -> text();
            case DECIMAL ->
                decimal(
                        logical.getDECIMAL().getPrecision(),
                        logical.getDECIMAL().getScale());
            case INTEGER -> integer(logical.getINTEGER().isIsSigned());
            case DATE -> date();
            case TIME -> temporal(ColumnType.TIME, unit(logical.getTIME().getUnit()));
            case TIMESTAMP ->
                temporal(ColumnType.TIMESTAMP, unit(logical.getTIMESTAMP().getUnit()));
            case UUID -> fixed(UUID_LENGTH, ColumnType.STRING, Meaning.UUID);
            case FLOAT16 -> fixed(Short.BYTES, ColumnType.DOUBLE, Meaning.FLOAT16);
            // Text is the type that converts to every other.
            case UNKNOWN -> as(ColumnType.STRING, Meaning.ALWAYS_NULL);
            default -> stored(Meaning.UNORDERED);
        };
    }

    private FileColumn annotated(ConvertedType converted) {
        return switch (converted) {
            case UTF8, ENUM, JSON -> text();
            case DECIMAL -> decimal(element.getPrecision(), element.getScale());
            case INT_8, INT_16, INT_32, INT_64 -> integer(true);
            case UINT_8, UINT_16, UINT_32, UINT_64 -> integer(false);
            case DATE -> date();
            case TIME_MILLIS -> temporal(ColumnType.TIME, Meaning.MILLIS);
            case TIME_MICROS -> temporal(ColumnType.TIME, Meaning.MICROS);
            case TIMESTAMP_MILLIS -> temporal(ColumnType.TIMESTAMP, Meaning.MILLIS);
            case TIMESTAMP_MICROS -> temporal(ColumnType.TIMESTAMP, Meaning.MICROS);
            default -> stored(Meaning.UNORDERED);
        };
    }

    private FileColumn stored(Meaning meaning) {
        return switch (element.getType()) {
            case BOOLEAN -> as(ColumnType.BOOLEAN, meaning);
            case INT32, INT64 -> as(ColumnType.INTEGER, meaning);
            case FLOAT, DOUBLE -> as(ColumnType.DOUBLE, meaning);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> as(ColumnType.BINARY, meaning);
            case INT96 -> as(ColumnType.TIMESTAMP, Meaning.INT96);
        };
    }

    private FileColumn text() {
        require(holdsBytes());
        return as(ColumnType.STRING, Meaning.TEXT);
    }

    /** A precision beyond ours is read for as long as the values fit. */
    private FileColumn decimal(int precision, int scale) {
        require((holdsIntegers() || holdsBytes()) && precision > 0 && scale >= 0 && scale <= precision);
        return scale > ColumnType.MAX_PRECISION
                ? as(ColumnType.NESTED, Meaning.UNORDERED)
                : as(ColumnType.decimal(Math.min(precision, ColumnType.MAX_PRECISION), scale), Meaning.DECIMAL);
    }

    private FileColumn integer(boolean signed) {
        require(holdsIntegers());
        if (signed) {
            return as(ColumnType.INTEGER, Meaning.AS_STORED);
        }
        return element.getType() == Type.INT32
                ? as(ColumnType.INTEGER, Meaning.UNSIGNED_32)
                : as(UNSIGNED_LONG, Meaning.UNSIGNED_64);
    }

    private FileColumn date() {
        require(element.getType() == Type.INT32);
        return as(ColumnType.DATE, Meaning.AS_STORED);
    }

    private FileColumn temporal(ColumnType type, Meaning unit) {
        require(holdsIntegers());
        return as(type, unit);
    }

    private Meaning unit(TimeUnit unit) {
        require(unit.isSet());
        return switch (unit.getSetField()) {
            case MILLIS -> Meaning.MILLIS;
            case MICROS -> Meaning.MICROS;
            case NANOS -> Meaning.NANOS;
        };
    }

    private FileColumn fixed(int length, ColumnType type, Meaning meaning) {
        require(element.getType() == Type.FIXED_LEN_BYTE_ARRAY && element.getType_length() == length);
        return as(type, meaning);
    }

    private boolean holdsIntegers() {
        return element.getType() == Type.INT32 || element.getType() == Type.INT64;
    }

    private boolean holdsBytes() {
        return element.getType() == Type.BYTE_ARRAY || element.getType() == Type.FIXED_LEN_BYTE_ARRAY;
    }

    private FileColumn as(ColumnType type, Meaning meaning) {
        return new FileColumn(element, leaf, type, meaning);
    }

    private void require(boolean condition) {
        if (!condition) {
            throw new UnreadableException(
                    "column \"" + element.getName() + "\" has a type that Parquet does not allow");
        }
    }
}
