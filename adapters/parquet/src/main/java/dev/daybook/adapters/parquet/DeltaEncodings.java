package dev.daybook.adapters.parquet;

import static dev.daybook.adapters.parquet.UnreadableException.check;

import java.io.IOException;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;

/** The encodings that store differences. Apache Parquet unpacks their numbers, once the sizes that it trusts are checked. */
final class DeltaEncodings {
    private static final String DAMAGED = "a page is damaged: its lengths disagree";
    /** Room for this many numbers may be set aside on a header's word. */
    private static final int HARMLESS_COUNT = 1 << 20;

    private DeltaEncodings() {}

    /** Reads past a block of numbers, of which {@code count} are wanted. */
    static ValuesReader numbers(ByteBufferInputStream in, int count) throws IOException {
        in.mark(in.available());
        int blockSize = BytesUtils.readUnsignedVarInt(in);
        int miniBlocks = BytesUtils.readUnsignedVarInt(in);
        int stated = BytesUtils.readUnsignedVarInt(in);
        check(miniBlocks > 0 && miniBlocks <= blockSize && blockSize <= HARMLESS_COUNT, DAMAGED);
        check(stated >= count && stated <= Math.max(count, HARMLESS_COUNT), DAMAGED);
        in.reset();
        ValuesReader numbers = new DeltaBinaryPackingValuesReader();
        numbers.initFromPage(count, in);
        return numbers;
    }

    /** Restates text or binary values, each of which may start with some bytes of the one before. */
    static void copyBytes(FileColumn column, boolean prefixed, ByteBufferInputStream in, int count, ByteSink plain)
            throws IOException {
        ValuesReader prefixes = prefixed ? numbers(in, count) : null;
        ValuesReader suffixes = numbers(in, count);
        int lastStart = 0;
        int lastLength = 0;
        for (int i = 0; i < count; i++) {
            int prefix = prefixes == null ? 0 : prefixes.readInteger();
            int suffix = suffixes.readInteger();
            check(prefix >= 0 && prefix <= lastLength && suffix >= 0 && suffix <= in.available(), DAMAGED);
            lastLength = Math.addExact(prefix, suffix);
            if (column.width() == 0) {
                plain.addInt(lastLength);
            } else {
                check(lastLength == column.width(), DAMAGED);
            }
            int start = plain.extend(lastLength);
            System.arraycopy(plain.data(), lastStart, plain.data(), start, prefix);
            in.readNBytes(plain.data(), start + prefix, suffix);
            lastStart = start;
        }
    }
}
