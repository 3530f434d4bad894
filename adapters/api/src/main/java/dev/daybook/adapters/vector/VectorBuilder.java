package dev.daybook.adapters.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/** Collects values of one type into a flat vector that shares nothing with their sources. */
public final class VectorBuilder {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

    private final ColumnType type;
    private int size;
    private int capacity;
    private boolean @Nullable [] nulls;

    // Only the arrays of the type's own layout are ever grown.
    private long[] longs = {};
    private BigInteger @Nullable [] wide;
    private double[] doubles = {};
    private boolean[] booleans = {};
    private int[] starts = {};
    private int[] lengths = {};
    private byte[] data = {};
    private int dataSize;

    public VectorBuilder(ColumnType type, int expectedSize) {
        this.type = type;
        resize(Math.max(1, expectedSize));
    }

    public int size() {
        return size;
    }

    /** Adds a boxed value of the builder's type. */
    public void add(@Nullable Object value) {
        if (value == null) {
            addNull();
            return;
        }
        switch (type.kind()) {
            case STRING -> addBytes(((String) value).getBytes(UTF_8));
            case BINARY -> addBytes(((ByteString) value).getBytes());
            case DECIMAL ->
                addUnscaled(((BigDecimal) value)
                        .setScale(type.scale(), RoundingMode.UNNECESSARY)
                        .unscaledValue());
            case DOUBLE -> addDouble((Double) value);
            case BOOLEAN -> addBoolean((Boolean) value);
            default -> addLong(Boxing.toLong(value));
        }
    }

    public void add(FlatVector from, int row) {
        if (from.isNull(row)) {
            addNull();
        } else if (from instanceof LongVector source) {
            addLong(source.values()[row]);
        } else if (from instanceof BytesVector source) {
            addBytes(source.data(), source.starts()[row], source.lengths()[row]);
        } else if (from instanceof WideVector source) {
            addUnscaled(source.values()[row]);
        } else if (from instanceof DoubleVector source) {
            addDouble(source.values()[row]);
        } else {
            addBoolean(((BooleanVector) from).values()[row]);
        }
    }

    public void addAll(Vector from) {
        FlatVector flat = from.flatten();
        if (flat instanceof LongVector source && source.nulls() == null && source.size() <= capacity - size) {
            System.arraycopy(source.values(), 0, longs, size, source.size());
            size += source.size();
            return;
        }
        for (int row = 0; row < flat.size(); row++) {
            add(flat, row);
        }
    }

    public void addNull() {
        int row = nextRow();
        if (nulls == null) {
            nulls = new boolean[capacity];
        }
        nulls[row] = true;
    }

    public void addLong(long value) {
        int row = nextRow();
        longs[row] = value;
    }

    public void addUnscaled(BigInteger value) {
        if (value.bitLength() < Long.SIZE) {
            addLong(value.longValue());
            return;
        }
        int row = nextRow();
        if (wide == null) {
            wide = new BigInteger[capacity];
        }
        wide[row] = value;
    }

    public void addDouble(double value) {
        int row = nextRow();
        doubles[row] = value;
    }

    public void addBoolean(boolean value) {
        int row = nextRow();
        booleans[row] = value;
    }

    public void addBytes(byte[] value) {
        addBytes(value, 0, value.length);
    }

    public void addBytes(byte[] source, int start, int length) {
        int row = nextRow();
        if (length > data.length - dataSize) {
            growData(length);
        }
        System.arraycopy(source, start, data, dataSize, length);
        starts[row] = dataSize;
        lengths[row] = length;
        dataSize += length;
    }

    /** The values so far. The builder must not be used afterwards. */
    public FlatVector build() {
        if (size != capacity) {
            resize(size);
        }
        return switch (type.kind()) {
            case STRING, BINARY -> new BytesVector(data, starts, lengths, nulls);
            case DOUBLE -> new DoubleVector(doubles, nulls);
            case BOOLEAN -> new BooleanVector(booleans, nulls);
            default -> wide == null ? new LongVector(longs, nulls) : widened(wide);
        };
    }

    private WideVector widened(BigInteger[] values) {
        Arrays.setAll(values, row -> values[row] == null ? BigInteger.valueOf(longs[row]) : values[row]);
        return new WideVector(values, nulls);
    }

    private int nextRow() {
        if (size == capacity) {
            resize(Math.multiplyExact(capacity, 2));
        }
        return size++;
    }

    private void growData(int extra) {
        long needed = (long) dataSize + extra;
        if (needed > MAX_BYTES) {
            throw Fault.of(ErrorCode.OUT_OF_MEMORY, "one column would hold more than 2 GB of text in memory")
                    .toException();
        }
        data = Arrays.copyOf(data, (int) Math.min(MAX_BYTES, Math.max(needed * 2, capacity * 8L)));
    }

    private void resize(int newCapacity) {
        capacity = newCapacity;
        switch (type.kind()) {
            case STRING, BINARY -> {
                starts = Arrays.copyOf(starts, capacity);
                lengths = Arrays.copyOf(lengths, capacity);
            }
            case DOUBLE -> doubles = Arrays.copyOf(doubles, capacity);
            case BOOLEAN -> booleans = Arrays.copyOf(booleans, capacity);
            default -> longs = Arrays.copyOf(longs, capacity);
        }
        nulls = nulls == null ? null : Arrays.copyOf(nulls, capacity);
        wide = wide == null ? null : Arrays.copyOf(wide, capacity);
    }
}
