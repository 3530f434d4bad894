package dev.daybook.engine.expression;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Remembers work done for each entry of a dictionary, and decides whether such work is likely to be repaid. */
final class EntryCache<T> {
    /** Up to this many entries are worked through on first sight, in the hope that later batches share them. */
    static final int SMALL = 16_384;

    /** More entries than this would not stay in the processor's cache, and every thread would hold a copy. */
    static final int LARGE = 262_144;

    private static final int REMEMBERED = 4;
    private static final int FORGIVEN_MISSES = 4;

    private final Deque<Slot<T>> slots = new ArrayDeque<>(REMEMBERED);
    private int missesInARow;

    private static final class Slot<T> {
        final Object key;
        long rowsSeen;

        @Nullable
        T result;

        Slot(Object key) {
            this.key = key;
        }
    }

    /**
     * The result for these entries, or null if it is better to work on the rows.
     *
     * @param key holds the entries; vectors are equal only when they share their arrays
     */
    @Nullable
    T get(Object key, int entries, int rows, Supplier<T> work) {
        Slot<T> slot = slotFor(key);
        slot.rowsSeen += rows;
        if (slot.result == null && isRepaid(entries, rows, slot.rowsSeen)) {
            slot.result = work.get();
        }
        return slot.result;
    }

    void clear() {
        slots.forEach(slot -> slot.result = null);
    }

    private boolean isRepaid(int entries, int rows, long rowsSeen) {
        if (entries <= SMALL) {
            return entries <= rows || missesInARow <= FORGIVEN_MISSES;
        }
        return entries <= LARGE && rowsSeen >= 2L * entries;
    }

    private Slot<T> slotFor(Object key) {
        for (Slot<T> slot : slots) {
            if (slot.key.equals(key)) {
                missesInARow = 0;
                return slot;
            }
        }
        missesInARow = Math.min(missesInARow, FORGIVEN_MISSES) + 1;
        if (slots.size() == REMEMBERED) {
            slots.removeLast();
        }
        Slot<T> slot = new Slot<>(key);
        slots.addFirst(slot);
        return slot;
    }
}
