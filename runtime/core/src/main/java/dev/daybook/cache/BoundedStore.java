package dev.daybook.cache;

import java.lang.ref.SoftReference;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Values up to a total size, of which the least recently used go first. The collector may take any of them sooner,
 * so a full store never costs a query its memory.
 */
final class BoundedStore {
    private static final int MAX_REMEMBERED_MISSES = 1 << 15;

    private final long capacity;
    private final Map<Object, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    /** When each absent value was last asked for. */
    private final Map<Object, Long> misses = new LinkedHashMap<>();

    private long size;
    private long clock;

    private static final class Entry {
        private final SoftReference<Object> value;
        private final long bytes;
        private long used;

        Entry(Object value, long bytes, long used) {
            this.value = new SoftReference<>(value);
            this.bytes = bytes;
            this.used = used;
        }
    }

    BoundedStore(long capacity) {
        this.capacity = capacity;
    }

    synchronized long size() {
        return size;
    }

    synchronized @Nullable Object get(Object key) {
        Entry entry = entries.get(key);
        Object value = entry == null ? null : entry.value.get();
        if (entry != null) {
            entry.used = ++clock;
            if (value == null) {
                remove(key);
            }
        }
        return value;
    }

    /**
     * Whether an absent value is worth making. A full store takes only one that was asked for since its own oldest
     * was, or else scans that are larger than the store would each push out what the next is about to read.
     *
     * @param wasteful whether making it is more work than doing without, so that it has to be asked for twice
     */
    synchronized boolean admits(Object key, long bytes, boolean wasteful) {
        Long asked = misses.remove(key);
        misses.put(key, ++clock);
        if (misses.size() > MAX_REMEMBERED_MISSES) {
            misses.remove(misses.keySet().iterator().next());
        }
        if (size + bytes <= capacity) {
            return asked != null || !wasteful;
        }
        return bytes <= capacity
                && asked != null
                && asked > entries.values().iterator().next().used;
    }

    synchronized void put(Object key, Object value, long bytes) {
        remove(key);
        misses.remove(key);
        if (bytes <= capacity) {
            entries.put(key, new Entry(value, bytes, ++clock));
            size += bytes;
            while (size > capacity) {
                remove(entries.keySet().iterator().next());
            }
        }
    }

    private void remove(Object key) {
        Entry entry = entries.remove(key);
        size -= entry == null ? 0 : entry.bytes;
    }
}
