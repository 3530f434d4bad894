package dev.daybook.adapters.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.adapters.vector.BytesVector;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The least and greatest text or binary values of a chunk, by unsigned bytes, shortened for the footer if long. */
final class BytesBounds {
    private static final int LONGEST_BOUND = 64;
    private static final int KEY_BYTES = 2 * Long.BYTES;

    private final boolean text;

    // Cut to a byte more than a bound can have: that keeps their order, and shows whether they need shortening.
    private byte @Nullable [] min;
    private byte @Nullable [] max;

    BytesBounds(boolean text) {
        this.text = text;
    }

    /** Takes in at least one value. Most are placed by their first word, and nearly all the rest by their second. */
    void widen(BytesVector values) {
        byte[] data = values.data();
        int[] starts = values.starts();
        int[] lengths = values.lengths();
        int least = 0;
        int greatest = 0;
        long leastFirst = key(data, starts[0], lengths[0]);
        long leastSecond = key(data, starts[0] + Long.BYTES, lengths[0] - Long.BYTES);
        long greatestFirst = leastFirst;
        long greatestSecond = leastSecond;
        for (int row = 1; row < starts.length; row++) {
            long first = key(data, starts[row], lengths[row]);
            if (first > leastFirst && first < greatestFirst) {
                continue;
            }
            long second = key(data, starts[row] + Long.BYTES, lengths[row] - Long.BYTES);
            if (first != greatestFirst
                    ? first > greatestFirst
                    : second != greatestSecond ? second > greatestSecond : compareRest(values, row, greatest) > 0) {
                greatest = row;
                greatestFirst = first;
                greatestSecond = second;
            } else if (first != leastFirst
                    ? first < leastFirst
                    : second != leastSecond ? second < leastSecond : compareRest(values, row, least) < 0) {
                least = row;
                leastFirst = first;
                leastSecond = second;
            }
        }
        keep(cut(values, least), cut(values, greatest));
    }

    void moveTo(Statistics statistics) {
        if (min != null && max != null) {
            byte[] above = max.length <= LONGEST_BOUND ? max : successor(prefix(max));
            if (above != null) {
                statistics.setMin_value(prefix(min)).setIs_min_value_exact(min.length <= LONGEST_BOUND);
                statistics.setMax_value(above).setIs_max_value_exact(max.length <= LONGEST_BOUND);
            }
        }
        min = null;
        max = null;
    }

    /** A number that sorts as the first word of the slice does. */
    private static long key(byte[] data, int start, int length) {
        return Long.reverseBytes(Words.head(data, start, length)) ^ Long.MIN_VALUE;
    }

    /** Compares two rows whose keys are equal. */
    private static int compareRest(BytesVector values, int left, int right) {
        int leftLength = values.lengths()[left];
        int rightLength = values.lengths()[right];
        if (Math.min(leftLength, rightLength) <= KEY_BYTES) {
            return leftLength - rightLength;
        }
        int leftStart = values.starts()[left];
        int rightStart = values.starts()[right];
        return Arrays.compareUnsigned(
                values.data(), leftStart, leftStart + leftLength, values.data(), rightStart, rightStart + rightLength);
    }

    private static byte[] cut(BytesVector values, int row) {
        int start = values.starts()[row];
        return Arrays.copyOfRange(values.data(), start, start + Math.min(values.lengths()[row], LONGEST_BOUND + 1));
    }

    private void keep(byte[] least, byte[] greatest) {
        if (min == null || Arrays.compareUnsigned(least, min) < 0) {
            min = least;
        }
        if (max == null || Arrays.compareUnsigned(greatest, max) > 0) {
            max = greatest;
        }
    }

    /** As much of a value as a bound may hold, in whole characters if it is text. */
    private byte[] prefix(byte[] value) {
        int length = Math.min(value.length, LONGEST_BOUND);
        while (text && length < value.length && (value[length] & 0xC0) == 0x80) {
            length--;
        }
        return Arrays.copyOf(value, length);
    }

    /** A value above all that start with the prefix, or null if there is none. */
    private byte @Nullable [] successor(byte[] prefix) {
        if (text) {
            int[] characters = new String(prefix, UTF_8).codePoints().toArray();
            for (int last = characters.length - 1; last >= 0; last--) {
                int next = characters[last] + 1;
                if (next <= Character.MAX_CODE_POINT) {
                    characters[last] = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
                    return new String(characters, 0, last + 1).getBytes(UTF_8);
                }
            }
            return null;
        }
        for (int last = prefix.length - 1; last >= 0; last--) {
            if (++prefix[last] != 0) {
                return Arrays.copyOf(prefix, last + 1);
            }
        }
        return null;
    }
}
