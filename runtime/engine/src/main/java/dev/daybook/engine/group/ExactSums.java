package dev.daybook.engine.group;

import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.LongVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.adapters.vector.WideVector;
import dev.daybook.engine.key.Capacity;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@code SUM} of integers and decimals. Only the final total has to fit, so the order of the rows cannot matter. */
public final class ExactSums extends Accumulator {
    /** Marks a group without values, in place of a second array and a second cache miss for every row. */
    private static final long NO_VALUE = Long.MIN_VALUE;

    private static final int BYTES_PER_CARRY = 160;
    private static final int CACHED_SUMS = 1 << 16;

    @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the loads
    private long touched;

    private final ColumnType type;
    private final Site site;
    private long[] sums = {};
    /** What did not fit into {@link #sums}. */
    private @Nullable BigInteger[] carried = {};

    private int carries;

    ExactSums(ColumnType type, Site site) {
        this.type = type;
        this.site = site;
    }

    @Override
    void grow(int groups) {
        int known = sums.length;
        if (groups > known) {
            sums = Arrays.copyOf(sums, Capacity.atLeast(groups));
            Arrays.fill(sums, known, sums.length, NO_VALUE);
        }
    }

    @Override
    void add(int[] groups, Vector values) {
        FlatVector flat = values.flatten();
        boolean[] nulls = flat.nulls();
        if (flat instanceof LongVector longs) {
            long[] numbers = longs.values();
            touch(groups);
            for (int row = 0; row < groups.length; row++) {
                if (nulls == null || !nulls[row]) {
                    add(groups[row], numbers[row]);
                }
            }
        } else {
            for (int row = 0; row < groups.length; row++) {
                if (!flat.isNull(row)) {
                    carry(groups[row], ((WideVector) flat).values()[row]);
                }
            }
        }
    }

    @Override
    void add(FewGroups groups, Vector values) {
        FlatVector flat = values.flatten();
        long[] totals =
                flat instanceof LongVector longs && longs.nulls() == null ? groups.totals(longs.values()) : null;
        if (totals == null) {
            add(groups.groups(), flat);
            return;
        }
        int[] sizes = groups.sizes();
        for (int group = 0; group < totals.length; group++) {
            if (sizes[group] > 0) {
                add(group, totals[group]);
            }
        }
    }

    /** Loads that depend on nothing miss the cache side by side, where adding waits for each before it branches. */
    private void touch(int[] groups) {
        if (sums.length > CACHED_SUMS) {
            long seen = 0;
            for (int group : groups) {
                seen |= sums[group];
            }
            touched = seen;
        }
    }

    private void add(int group, long value) {
        long stored = sums[group];
        long before = stored == NO_VALUE ? 0 : stored;
        long after = before + value;
        if (((before ^ after) & (value ^ after)) < 0 || after == NO_VALUE) {
            sums[group] = 0;
            carry(group, BigInteger.valueOf(before).add(BigInteger.valueOf(value)));
        } else {
            sums[group] = after;
        }
    }

    private void carry(int group, BigInteger value) {
        if (group >= carried.length) {
            carried = Arrays.copyOf(carried, sums.length);
        }
        BigInteger before = carried[group];
        carries += before == null ? 1 : 0;
        carried[group] = before == null ? value : before.add(value);
        if (sums[group] == NO_VALUE) {
            sums[group] = 0;
        }
    }

    private @Nullable BigInteger carriedBy(int group) {
        return group < carried.length ? carried[group] : null;
    }

    @Override
    void merge(Accumulator other, int[] groups) {
        ExactSums theirs = (ExactSums) other;
        for (int group = 0; group < groups.length; group++) {
            if (theirs.sums[group] != NO_VALUE) {
                add(groups[group], theirs.sums[group]);
            }
            BigInteger rest = theirs.carriedBy(group);
            if (rest != null) {
                carry(groups[group], rest);
            }
        }
    }

    @Override
    public FlatVector result(int groups) {
        VectorBuilder result = new VectorBuilder(type, groups);
        for (int group = 0; group < groups; group++) {
            BigInteger rest = carriedBy(group);
            if (sums[group] == NO_VALUE) {
                result.addNull();
            } else if (rest == null) {
                result.addLong(sums[group]);
            } else {
                result.add(fitted(rest.add(BigInteger.valueOf(sums[group])), type, site));
            }
        }
        return result.build();
    }

    @Override
    long extraBytes() {
        return (long) BYTES_PER_CARRY * carries;
    }

    /** An unscaled total as a value of its type, or else {@code OVERFLOW}. */
    public static BigDecimal fitted(BigInteger total, ColumnType type, Site site) {
        try {
            return (BigDecimal) Conversions.fit(new BigDecimal(total, type.scale()), type);
        } catch (ValueException e) {
            throw site.fault(e.code(), e.getMessage()).toException();
        }
    }
}
