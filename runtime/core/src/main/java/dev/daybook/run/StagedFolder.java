package dev.daybook.run;

import static dev.daybook.source.FolderSwap.OWN_FILES;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.daybook.catalog.StateFolder;
import dev.daybook.source.FolderSwap;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A folder that is filled beside its destination under a hidden name, and then takes its place. A {@link StagedFile} of
 * the same name is its lock.
 *
 * <p>Two folders cannot be exchanged in one step, so the old one is first moved aside. If the process dies just then, the
 * next run puts it back. A published folder lists its own files, and no other is ever deleted.
 */
final class StagedFolder implements Closeable {
    private final Path destination;
    private final StagedFile lock;
    private final FolderSwap swap;

    private StagedFolder(Path destination, StagedFile lock) {
        this.destination = destination;
        this.lock = lock;
        this.swap = new FolderSwap(lock.path());
    }

    static StagedFolder create(Path destination) throws IOException {
        StagedFolder folder = new StagedFolder(destination, StagedFile.create(destination.resolveSibling(OWN_FILES)));
        try {
            Files.createDirectory(folder.path());
            StagedFile.inheritPermissions(destination, folder.path());
            return folder;
        } catch (IOException e) {
            StagedFile.discard(folder);
            throw e;
        }
    }

    Path path() {
        return swap.staged();
    }

    /** Why a destination may not be replaced, as in {@code holds notes.txt}. Hidden files are no obstacle: they are kept. */
    static Optional<String> obstacle(Path destination) throws IOException {
        if (!Files.isDirectory(destination)) {
            return Files.exists(destination) ? Optional.of("is a file") : Optional.empty();
        }
        Set<String> own = ownFiles(destination);
        return names(destination).stream()
                .filter(name -> !own.contains(name) && !name.startsWith("."))
                .findFirst()
                .map(name -> "holds " + name + ", a file that Daybook did not write there");
    }

    void publish() throws IOException {
        Files.write(path().resolve(OWN_FILES), names(path()));
        for (String name : names(path())) {
            try (FileChannel file = FileChannel.open(path().resolve(name), StandardOpenOption.APPEND)) {
                file.force(true);
            }
        }
        StateFolder.sync(path());
        Optional<String> obstacle = obstacle(destination);
        if (obstacle.isPresent()) {
            throw new FileSystemException(destination.toString(), null, "it " + obstacle.get());
        }
        if (Files.exists(destination)) {
            Path aside = Files.createDirectory(swap.aside());
            Files.move(destination, aside.resolve(destination.getFileName()), StandardCopyOption.ATOMIC_MOVE);
        }
        Files.move(path(), destination, StandardCopyOption.ATOMIC_MOVE);
        lock.syncFolders();
    }

    /** Clears up after those whose locks are gone. */
    static void clearLitter(Path folder) throws IOException {
        for (String name : names(folder)) {
            if (name.endsWith(FolderSwap.STAGED_ENDING) || name.endsWith(FolderSwap.ASIDE_ENDING)) {
                FolderSwap swap = FolderSwap.of(folder.resolve(name));
                try {
                    if (Files.notExists(swap.lock())) {
                        clear(swap);
                    }
                } catch (FileSystemException e) {
                    // Another process is clearing it, or it is another user's.
                }
            }
        }
    }

    /** Until the end, the staged folder is the sign that the one moved aside was not replaced, and is still whole. */
    private static void clear(FolderSwap swap) throws IOException {
        Path aside = swap.aside();
        Path staged = swap.staged();
        if (Files.isDirectory(aside, LinkOption.NOFOLLOW_LINKS)) {
            for (String name : names(aside)) {
                Path place = aside.resolveSibling(name);
                if (swap.leavesMissing(place)) {
                    // This takes the place of an empty folder, and fails on any other until a run has published there.
                    Files.move(aside.resolve(name), place, StandardCopyOption.ATOMIC_MOVE);
                } else {
                    retire(aside.resolve(name), place);
                }
            }
            Files.delete(aside);
        }
        if (Files.exists(staged)) {
            MoreFiles.deleteRecursively(staged, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** Our files go, and any others join the successor. */
    private static void retire(Path old, Path successor) throws IOException {
        Set<String> own = ownFiles(old);
        for (String name : names(old)) {
            if (own.contains(name)) {
                Files.delete(old.resolve(name));
            }
        }
        Files.deleteIfExists(old.resolve(OWN_FILES));
        for (String name : names(old)) {
            Files.move(old.resolve(name), Files.createDirectories(successor).resolve(name));
        }
        Files.delete(old);
    }

    private static Set<String> ownFiles(Path folder) throws IOException {
        Path list = folder.resolve(OWN_FILES);
        return Files.exists(list) ? Set.copyOf(Files.readAllLines(list)) : Set.of();
    }

    private static List<String> names(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> String.valueOf(entry.getFileName()))
                    .sorted()
                    .toList();
        }
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            clear(swap);
        }
    }
}
