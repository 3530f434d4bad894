package dev.daybook.adapters.parquet;

import static dev.daybook.adapters.parquet.UnreadableException.check;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesReaderForFLBA;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Restates a page in the plain encoding, a value at a time. */
final class RareEncodings {
    private static final String UNSUITED = "a page is damaged: its encoding does not suit its type";

    private RareEncodings() {}

    static PlainValues toPlain(FileColumn column, Encoding encoding, byte[] body, int start, int end, int count)
            throws IOException {
        ByteSink plain = new ByteSink(end - start);
        ByteBufferInputStream in = ByteBufferInputStream.wrap(
                ByteBuffer.wrap(body, start, end - start).slice());
        if (count > 0) {
            switch (encoding) {
                case RLE -> {
                    check(column.storage() == Type.BOOLEAN, UNSUITED);
                    copyBooleans(new RunCursor(body, start + Integer.BYTES, end, 1), body, count, plain);
                }
                case DELTA_BINARY_PACKED -> copyIntegers(column, DeltaEncodings.numbers(in, count), count, plain);
                case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY -> {
                    check(
                            column.storage() == Type.BYTE_ARRAY || column.storage() == Type.FIXED_LEN_BYTE_ARRAY,
                            UNSUITED);
                    DeltaEncodings.copyBytes(column, encoding == Encoding.DELTA_BYTE_ARRAY, in, count, plain);
                }
                case BYTE_STREAM_SPLIT -> copySplitBytes(column.width(), in, count, plain);
                default -> throw new UnreadableException("the encoding " + encoding + " is not supported");
            }
        }
        return new PlainValues(column, plain.data(), 0, plain.size(), count);
    }

    private static void copyBooleans(RunCursor runs, byte[] body, int count, ByteSink plain) {
        for (int i = 0; i < count; i++) {
            runs.seek(i);
            int bit =
                    runs.isPacked() ? BitPacking.get(body, runs.packedOffset(), 1, i - runs.start()) : runs.repeated();
            if (i % Byte.SIZE == 0) {
                plain.addByte(0);
            }
            plain.data()[i / Byte.SIZE] |= (byte) (bit == 0 ? 0 : 1 << (i % Byte.SIZE));
        }
    }

    private static void copyIntegers(FileColumn column, ValuesReader numbers, int count, ByteSink plain) {
        check(column.storage() == Type.INT32 || column.storage() == Type.INT64, UNSUITED);
        for (int i = 0; i < count; i++) {
            if (column.storage() == Type.INT32) {
                plain.addInt(numbers.readInteger());
            } else {
                plain.addLong(numbers.readLong());
            }
        }
    }

    /** Whatever the type, a plain value is the same bytes put side by side again. */
    private static void copySplitBytes(int width, ByteBufferInputStream in, int count, ByteSink plain)
            throws IOException {
        check(width > 0, UNSUITED);
        ValuesReader values = new ByteStreamSplitValuesReaderForFLBA(width);
        values.initFromPage(count, in);
        for (int i = 0; i < count; i++) {
            plain.addBytes(values.readBytes().getBytesUnsafe(), 0, width);
        }
    }
}
