package dev.daybook.cache;

import com.google.common.base.Suppliers;
import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.DataLoader;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.Split;
import dev.daybook.planner.yaml.FileStamp;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Opens files that describe themselves, and remembers their footers and the columns that are read from them. All is
 * kept under a file's size, time and identity, so a changed file is simply another. Safe for many threads.
 */
public final class FileCache {
    /** The system property that gives the size of {@link #shared}; 0 turns it off. */
    public static final String SIZE_PROPERTY = "daybook.cache.megabytes";

    /** For runs, which read each file once. */
    public static final FileCache NONE = new FileCache(0);

    private static final int FOOTER_BYTES_PER_CHUNK = 600;
    private static final Supplier<FileCache> SHARED = Suppliers.memoize(() ->
            new FileCache(Long.getLong(SIZE_PROPERTY, (Runtime.getRuntime().maxMemory() / 4) >> 20) << 20));

    private final @Nullable BoundedStore store;

    /** Messages call a file by the name that it was opened with. */
    private record Key(FileStamp stamp, String name) {}

    public FileCache(long bytes) {
        store = bytes > 0 ? new BoundedStore(bytes) : null;
    }

    /** The cache of all queries in this process: a quarter of the heap, unless {@link #SIZE_PROPERTY} is set. */
    public static FileCache shared() {
        return Long.getLong(SIZE_PROPERTY, 1) == 0 ? NONE : SHARED.get();
    }

    /** Roughly the bytes that it holds. */
    public long size() {
        return store == null ? 0 : store.size();
    }

    public DataFile open(DataLoader loader, LoadRequest request) throws IOException {
        Optional<List<FileStamp>> stamps =
                store != null && loader.isSelfDescribing() ? FileStamp.of(List.of(request.path())) : Optional.empty();
        if (store == null || stamps.isEmpty()) {
            return loader.open(request);
        }
        Key key = new Key(stamps.get().get(0), request.name());
        if (store.get(key) instanceof DataFile known) {
            return known;
        }
        DataFile file = loader.open(request);
        List<Split> splits = new ArrayList<>();
        for (Split split : file.splits()) {
            splits.add(
                    split.rowCount().isPresent() ? new CachedSplit(split, List.of(key, splits.size()), store) : split);
        }
        DataFile cached = new DataFile(file.columns(), splits);
        store.put(
                key,
                cached,
                FOOTER_BYTES_PER_CHUNK * (splits.size() + 1L) * file.columns().size());
        return cached;
    }
}
