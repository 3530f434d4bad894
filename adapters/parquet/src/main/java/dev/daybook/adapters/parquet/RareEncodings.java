package dev.daybook.adapters.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** Restates a page in the plain encoding, a value at a time, through Apache Parquet's reader for its own encoding. */
final class RareEncodings {
    /** A damaged header must not be able to claim much memory. */
    private static final int LARGEST_GUESS = 1 << 24;

    private RareEncodings() {}

    static PlainValues toPlain(FileColumn column, Encoding encoding, ByteBuffer encoded, int count) throws IOException {
        long guess = column.width() > 0 ? (long) count * column.width() : encoded.remaining() + 4L * count;
        ByteSink plain = new ByteSink((int) Math.min(LARGEST_GUESS, guess));
        if (count > 0) {
            ValuesReader reader = org.apache.parquet.column.Encoding.valueOf(encoding.name())
                    .getValuesReader(describe(column), ValuesType.VALUES);
            reader.initFromPage(count, ByteBufferInputStream.wrap(encoded.slice()));
            for (int i = 0; i < count; i++) {
                copyValue(column, reader, i, plain);
            }
        }
        return new PlainValues(column, plain.data(), 0, plain.size(), count);
    }

    private static ColumnDescriptor describe(FileColumn column) {
        PrimitiveTypeName storage = column.storage() == Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(column.storage().name());
        return new ColumnDescriptor(
                new String[] {column.name()},
                Types.required(storage).length(column.width()).named(column.name()),
                0,
                0);
    }

    private static void copyValue(FileColumn column, ValuesReader reader, int position, ByteSink plain) {
        switch (column.storage()) {
            case BOOLEAN -> {
                if (position % Byte.SIZE == 0) {
                    plain.addByte(0);
                }
                plain.data()[position / Byte.SIZE] |= (byte) (reader.readBoolean() ? 1 << (position % Byte.SIZE) : 0);
            }
            case INT32 -> plain.addInt(reader.readInteger());
            case INT64 -> plain.addLong(reader.readLong());
            case FLOAT -> plain.addInt(Float.floatToRawIntBits(reader.readFloat()));
            case DOUBLE -> plain.addLong(Double.doubleToRawLongBits(reader.readDouble()));
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> {
                Binary value = reader.readBytes();
                if (column.storage() == Type.BYTE_ARRAY) {
                    plain.addInt(value.length());
                } else {
                    UnreadableException.check(value.length() == column.width(), "a value has the wrong length");
                }
                plain.addBytes(value.getBytesUnsafe(), 0, value.length());
            }
        }
    }
}
