package dev.daybook.engine.spool;

import static java.util.Objects.requireNonNull;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.BooleanVector;
import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.DoubleVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.WideVector;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link BatchWriter} wrote, in the same order. */
final class BatchReader {
    private final @Nullable FlatVector[] dictionaries;

    BatchReader(int columns) {
        dictionaries = new FlatVector[columns];
    }

    /** The batch shares nothing with the buffer. */
    Batch read(ByteBuffer in) {
        int size = in.getInt();
        List<Vector> columns = new ArrayList<>();
        for (int column = 0; column < dictionaries.length; column++) {
            byte layout = in.get();
            if (layout == Layout.NEW_DICTIONARY) {
                dictionaries[column] = flat(in.get(), in);
            }
            columns.add(
                    switch (layout) {
                        case Layout.CONSTANT -> new ConstantVector(flat(in.get(), in), size);
                        case Layout.NEW_DICTIONARY, Layout.SAME_DICTIONARY ->
                            new DictionaryVector(ids(in, size), requireNonNull(dictionaries[column]));
                        default -> flat(layout, in);
                    });
        }
        return new Batch(size, columns);
    }

    private static FlatVector flat(byte layout, ByteBuffer in) {
        int size = in.getInt();
        boolean[] nulls = in.get() == 0 ? null : flags(in, size);
        return switch (layout) {
            case Layout.LONGS -> {
                long[] values = new long[size];
                skip(in, size * Long.BYTES).asLongBuffer().get(values);
                yield new LongVector(values, nulls);
            }
            case Layout.DOUBLES -> {
                double[] values = new double[size];
                skip(in, size * Double.BYTES).asDoubleBuffer().get(values);
                yield new DoubleVector(values, nulls);
            }
            case Layout.BOOLEANS -> new BooleanVector(flags(in, size), nulls);
            case Layout.WIDE -> {
                BigInteger[] values = new BigInteger[size];
                Arrays.setAll(values, row -> new BigInteger(bytes(in, in.get())));
                yield new WideVector(values, nulls);
            }
            default -> {
                int[] lengths = new int[size];
                skip(in, size * Integer.BYTES).asIntBuffer().get(lengths);
                int[] starts = new int[size];
                int total = 0;
                for (int row = 0; row < size; row++) {
                    starts[row] = total;
                    total += lengths[row];
                }
                yield new BytesVector(bytes(in, total), starts, lengths, nulls);
            }
        };
    }

    private static int[] ids(ByteBuffer in, int size) {
        char[] narrow = new char[size];
        skip(in, size * Character.BYTES).asCharBuffer().get(narrow);
        int[] ids = new int[size];
        for (int row = 0; row < size; row++) {
            ids[row] = narrow[row];
        }
        return ids;
    }

    private static boolean[] flags(ByteBuffer in, int size) {
        byte[] bytes = bytes(in, size);
        boolean[] flags = new boolean[size];
        for (int row = 0; row < size; row++) {
            flags[row] = bytes[row] != 0;
        }
        return flags;
    }

    private static byte[] bytes(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    /** Moves past some bytes, and returns a view to read them through. */
    private static ByteBuffer skip(ByteBuffer in, int bytes) {
        ByteBuffer view = in.slice().order(ByteOrder.nativeOrder());
        in.position(in.position() + bytes);
        return view;
    }
}
