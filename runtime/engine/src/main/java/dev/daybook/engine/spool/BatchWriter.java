package dev.daybook.engine.spool;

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
import dev.daybook.engine.key.Capacity;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Lays batches out as bytes, for {@link BatchReader} in the same process. A dictionary is written when it changes. */
final class BatchWriter {
    private static final int MAX_ENTRIES = 1 << 16;

    private final @Nullable FlatVector[] dictionaries;
    private ByteBuffer out = ByteBuffer.allocate(0);

    BatchWriter(int columns) {
        dictionaries = new FlatVector[columns];
    }

    /** The result is valid until the next call. */
    @SuppressWarnings("ReferenceEquality") // dictionaries are known by identity
    ByteBuffer write(Batch batch) {
        out.clear();
        room(Integer.BYTES).putInt(batch.size());
        for (int column = 0; column < dictionaries.length; column++) {
            Vector vector = batch.column(column);
            if (vector instanceof ConstantVector constant) {
                room(1).put(Layout.CONSTANT);
                flat(constant.value());
            } else if (vector instanceof DictionaryVector dictionary
                    && dictionary.entries().size() <= MAX_ENTRIES) {
                boolean same = dictionary.entries() == dictionaries[column];
                room(1).put(same ? Layout.SAME_DICTIONARY : Layout.NEW_DICTIONARY);
                if (!same) {
                    dictionaries[column] = dictionary.entries();
                    flat(dictionary.entries());
                }
                ids(dictionary.ids());
            } else {
                flat(vector.flatten());
            }
        }
        return out.flip();
    }

    private void flat(FlatVector vector) {
        int size = vector.size();
        if (vector instanceof LongVector longs) {
            header(Layout.LONGS, vector);
            skip(size * (long) Long.BYTES).asLongBuffer().put(longs.values());
        } else if (vector instanceof DoubleVector doubles) {
            header(Layout.DOUBLES, vector);
            skip(size * (long) Double.BYTES).asDoubleBuffer().put(doubles.values());
        } else if (vector instanceof BooleanVector booleans) {
            header(Layout.BOOLEANS, vector);
            flags(booleans.values());
        } else if (vector instanceof WideVector wide) {
            header(Layout.WIDE, vector);
            for (BigInteger value : wide.values()) {
                byte[] bytes = value.toByteArray();
                room(1L + bytes.length).put((byte) bytes.length).put(bytes);
            }
        } else {
            BytesVector bytes = (BytesVector) vector;
            header(Layout.BYTES, vector);
            skip(size * (long) Integer.BYTES).asIntBuffer().put(bytes.lengths());
            ByteBuffer target =
                    skip(Arrays.stream(bytes.lengths()).asLongStream().sum());
            int at = target.arrayOffset();
            for (int row = 0; row < size; row++) {
                System.arraycopy(bytes.data(), bytes.starts()[row], target.array(), at, bytes.lengths()[row]);
                at += bytes.lengths()[row];
            }
        }
    }

    private void header(byte layout, FlatVector vector) {
        boolean[] nulls = vector.nulls();
        room(2 + Integer.BYTES).put(layout).putInt(vector.size()).put((byte) (nulls == null ? 0 : 1));
        if (nulls != null) {
            flags(nulls);
        }
    }

    private void ids(int[] ids) {
        char[] narrow = new char[ids.length];
        for (int row = 0; row < ids.length; row++) {
            narrow[row] = (char) ids[row];
        }
        skip(ids.length * (long) Character.BYTES).asCharBuffer().put(narrow);
    }

    private void flags(boolean[] flags) {
        byte[] bytes = new byte[flags.length];
        for (int row = 0; row < flags.length; row++) {
            bytes[row] = (byte) (flags[row] ? 1 : 0);
        }
        room(bytes.length).put(bytes);
    }

    /** Moves past some bytes, and returns a view to fill them through. */
    private ByteBuffer skip(long bytes) {
        ByteBuffer view = room(bytes).slice().order(ByteOrder.nativeOrder());
        out.position(out.position() + (int) bytes);
        return view;
    }

    private ByteBuffer room(long bytes) {
        if (out.remaining() < bytes) {
            out = ByteBuffer.allocate(Capacity.atLeast(out.position() + bytes))
                    .order(ByteOrder.nativeOrder())
                    .put(out.flip());
        }
        return out;
    }
}
