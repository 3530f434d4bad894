package dev.daybook.run;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.daybook.catalog.DatasetVersion;
import dev.daybook.catalog.Registration;
import dev.daybook.planner.error.SystemFaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stands in for the catalog in a dry run. Slices that later runs of the series read are kept in a temporary folder. */
final class Rehearsal implements Registrar, AutoCloseable {
    private final Set<String> readLater;
    private final List<Registry.Pending> pending;
    private @Nullable Path folder;

    Rehearsal(Set<String> readLater, List<Registry.Pending> pending) {
        this.readLater = readLater;
        this.pending = pending;
    }

    @Override
    public Optional<Path> fileOf(Registration planned) {
        if (!readLater.contains(planned.name())) {
            return Optional.empty();
        }
        try {
            folder = folder == null ? Files.createTempDirectory("daybook-dry-run") : folder;
        } catch (IOException e) {
            throw SystemFaults.writing("a temporary folder", e);
        }
        return Optional.of(folder.resolve(planned.slice().file()));
    }

    @Override
    public Optional<DatasetVersion> register(Registration registration, OwnedCopy file) {
        file.publish();
        pending.add(new Registry.Pending(registration, readLater.contains(registration.name()) ? folder : null));
        return Optional.empty();
    }

    @Override
    public void close() {
        try {
            if (folder != null) {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            throw SystemFaults.writing(String.valueOf(folder), e);
        }
    }
}
