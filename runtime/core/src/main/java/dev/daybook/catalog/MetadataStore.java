package dev.daybook.catalog;

import dev.daybook.planner.error.DaybookException;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A workspace's catalog. It keeps nothing open, and any number of threads and processes may use one at once. Reading
 * never creates it. A failure is a {@link DaybookException}: {@code CATALOG_FAILED} or {@code CATALOG_TOO_NEW}.
 */
public final class MetadataStore {
    private final StateFolder folder;
    private volatile Contents lastSeen = Contents.EMPTY;

    public MetadataStore(Path workspace) {
        this.folder = new StateFolder(workspace.toAbsolutePath());
    }

    /** Cheap enough for each query: the datasets are read again only if they have changed since this store last looked. */
    public CatalogSnapshot snapshot() {
        return Transaction.read(
                        folder,
                        transaction -> new CatalogSnapshot(
                                folder,
                                contents(transaction),
                                transaction.number("SELECT coalesce(max(number), 0) FROM runs"),
                                // Taken within the transaction, so that no vacuum can commit between the two.
                                Locks.reading(folder, transaction.number("SELECT vacuums FROM state"))))
                .orElseGet(() -> new CatalogSnapshot(folder, Contents.EMPTY, 0, () -> {}));
    }

    Contents contents(Transaction transaction) throws java.sql.SQLException, IOException {
        Contents contents = lastSeen.refreshed(transaction);
        lastSeen = contents;
        return contents;
    }
}
