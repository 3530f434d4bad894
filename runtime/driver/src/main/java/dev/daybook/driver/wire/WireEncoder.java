package dev.daybook.driver.wire;

import dev.daybook.driver.column.Cells;
import dev.daybook.driver.column.Chunk;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Writes chunks for {@link WireDecoder}: the numbers of rows and columns, and for each column its ids, if it has any,
 * and its cells. Every cell is written, so the caller leaves out those that no row uses.
 */
public final class WireEncoder {
    static final byte LONGS = 0;
    static final byte WIDE = 1;
    static final byte DOUBLES = 2;
    static final byte BOOLEANS = 3;
    static final byte BYTES = 4;

    private ByteBuffer out = allocate(1 << 10);

    static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static ByteBuffer allocate(int capacity) {
        return wrap(new byte[capacity]);
    }

    public byte[] encode(Chunk chunk) {
        out.clear().putInt(chunk.size()).putInt(chunk.columns().size());
        for (Chunk.Part part : chunk.columns()) {
            int[] ids = part.ids();
            room(1 + PackedNumbers.mostBytes(chunk.size())).put(flag(ids != null));
            if (ids != null) {
                PackedNumbers.write(ids, out);
            }
            write(part.cells());
        }
        byte[] payload = new byte[out.position()];
        out.get(0, payload);
        return payload;
    }

    private void write(Cells cells) {
        int size = cells.size();
        boolean[] nulls = cells.nulls();
        room(Integer.BYTES + 2 + size + PackedNumbers.mostBytes(size))
                .putInt(size)
                .put(flag(nulls != null));
        if (nulls != null) {
            write(nulls, null);
        }
        if (cells instanceof Cells.Longs longs) {
            PackedNumbers.write(longs.values(), nulls, out.put(LONGS));
        } else if (cells instanceof Cells.Bytes bytes) {
            PackedNumbers.write(bytes.lengths(), out.put(BYTES));
            write(bytes);
        } else if (cells instanceof Cells.Booleans booleans) {
            out.put(BOOLEANS);
            write(booleans.values(), nulls);
        } else if (cells instanceof Cells.Doubles doubles) {
            out.put(DOUBLES);
            for (int i = 0; i < size; i++) {
                out.putDouble(isNull(nulls, i) ? 0 : doubles.values()[i]);
            }
        } else {
            out.put(WIDE);
            for (int i = 0; i < size; i++) {
                byte[] digits = (isNull(nulls, i) ? BigInteger.ZERO : ((Cells.Wide) cells).values()[i]).toByteArray();
                room(1 + digits.length).put((byte) digits.length).put(digits);
            }
        }
    }

    private void write(boolean[] values, boolean @Nullable [] nulls) {
        for (int i = 0; i < values.length; i++) {
            out.put(flag(values[i] && !isNull(nulls, i)));
        }
    }

    private void write(Cells.Bytes bytes) {
        int[] lengths = bytes.lengths();
        for (int i = 0; i < lengths.length; i++) {
            room(lengths[i]).put(bytes.data(), bytes.starts()[i], lengths[i]);
        }
    }

    private static boolean isNull(boolean @Nullable [] nulls, int cell) {
        return nulls != null && nulls[cell];
    }

    private static byte flag(boolean value) {
        return (byte) (value ? 1 : 0);
    }

    private ByteBuffer room(int bytes) {
        if (out.remaining() < bytes) {
            out = allocate(Math.addExact(out.capacity(), Math.max(out.capacity(), bytes)))
                    .put(out.flip());
        }
        return out;
    }
}
