package dev.daybook.driver.wire;

import dev.daybook.driver.column.Cells;
import dev.daybook.driver.column.Chunk;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what {@link WireEncoder} writes. Text stays where it is in the payload. */
public final class WireDecoder {
    private WireDecoder() {}

    public static Chunk decode(byte[] payload) {
        ByteBuffer in = WireEncoder.wrap(payload);
        int size = in.getInt();
        int columns = in.getInt();
        List<Chunk.Part> parts = new ArrayList<>();
        for (int i = 0; i < columns; i++) {
            int[] ids = in.get() == 0 ? null : PackedNumbers.readInts(in, size);
            parts.add(new Chunk.Part(cells(in), ids));
        }
        return new Chunk(size, parts);
    }

    private static Cells cells(ByteBuffer in) {
        int size = in.getInt();
        boolean[] nulls = in.get() == 0 ? null : booleans(in, size);
        return switch (in.get()) {
            case WireEncoder.LONGS -> new Cells.Longs(PackedNumbers.readLongs(in, size), nulls);
            case WireEncoder.BYTES -> bytes(in, PackedNumbers.readInts(in, size), nulls);
            case WireEncoder.BOOLEANS -> new Cells.Booleans(booleans(in, size), nulls);
            case WireEncoder.DOUBLES -> {
                double[] values = new double[size];
                Arrays.setAll(values, i -> in.getDouble());
                yield new Cells.Doubles(values, nulls);
            }
            case WireEncoder.WIDE -> {
                BigInteger[] values = new BigInteger[size];
                Arrays.setAll(values, i -> wide(in));
                yield new Cells.Wide(values, nulls);
            }
            default -> throw new IllegalArgumentException("a column has an unknown layout");
        };
    }

    private static boolean[] booleans(ByteBuffer in, int size) {
        boolean[] values = new boolean[size];
        for (int i = 0; i < size; i++) {
            values[i] = in.get() != 0;
        }
        return values;
    }

    private static BigInteger wide(ByteBuffer in) {
        byte[] digits = new byte[in.get()];
        in.get(digits);
        return new BigInteger(digits);
    }

    @SuppressWarnings("ByteBufferBackingArray") // it wraps the whole payload
    private static Cells bytes(ByteBuffer in, int[] lengths, boolean @Nullable [] nulls) {
        int[] starts = new int[lengths.length];
        int position = in.position();
        for (int i = 0; i < lengths.length; i++) {
            starts[i] = position;
            position += lengths[i];
        }
        in.position(position);
        return new Cells.Bytes(in.array(), starts, lengths, nulls);
    }
}
