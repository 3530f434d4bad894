package dev.daybook.catalog;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A snapshot that is taken when first asked for, which in many runs is never. */
public final class LazySnapshot implements Supplier<CatalogSnapshot>, AutoCloseable {
    private final MetadataStore store;
    private @Nullable CatalogSnapshot snapshot;

    public LazySnapshot(MetadataStore store) {
        this.store = store;
    }

    @Override
    public synchronized CatalogSnapshot get() {
        if (snapshot == null) {
            snapshot = store.snapshot();
        }
        return snapshot;
    }

    @Override
    public synchronized void close() {
        if (snapshot != null) {
            snapshot.close();
        }
    }
}
