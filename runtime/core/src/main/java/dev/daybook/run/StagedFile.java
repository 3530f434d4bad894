package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closeables;
import dev.daybook.catalog.StateFolder;
import dev.daybook.source.FolderSwap;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A file that is written beside its destination under a hidden name, and then takes its place in one step. It is locked
 * meanwhile, which is how a later run tells it from the litter of one that was killed.
 */
final class StagedFile implements Closeable {
    static final String ENDING = FolderSwap.LOCK_ENDING;
    private static final int BUFFER_BYTES = 1 << 16;
    /** A lock belongs to the process, and closing any other channel to its file would release it. */
    private static final Set<Path> OWN = ConcurrentHashMap.newKeySet();

    private final Path destination;
    private final Path path;
    private final FileChannel channel;
    private final OutputStream stream;
    private final BackgroundSync sync;
    private final List<Path> createdFolders;

    private StagedFile(Path destination, Path path, FileChannel channel, List<Path> createdFolders) {
        this.destination = destination;
        this.path = path;
        this.channel = channel;
        this.createdFolders = createdFolders;
        this.stream = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
        this.sync = new BackgroundSync(channel);
    }

    static StagedFile create(Path destination) throws IOException {
        refuseFolder(destination);
        Path folder = requireNonNull(destination.getParent());
        List<Path> created = new ArrayList<>();
        for (Path missing = folder; missing != null && Files.notExists(missing); missing = missing.getParent()) {
            created.add(missing);
        }
        try {
            Files.createDirectories(folder);
            // Once is enough for a run, which may have thousands of outputs in one folder.
            if (OWN.stream().noneMatch(staged -> folder.equals(staged.getParent()))) {
                clearLitter(folder);
            }
            return lockedIn(folder, destination, created);
        } catch (IOException e) {
            removeEmpty(created);
            throw e;
        }
    }

    static void refuseFolder(Path destination) throws IOException {
        if (Files.isDirectory(destination)) {
            throw new FileSystemException(destination.toString(), null, "Is a directory");
        }
    }

    private static StagedFile lockedIn(Path folder, Path destination, List<Path> created) throws IOException {
        while (true) {
            Path path = folder.resolve(
                    "." + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ENDING);
            StagedFile file = new StagedFile(destination, path, claim(path), created);
            try {
                // Another process may have taken it for litter in the moment before the lock.
                if (file.channel.tryLock() != null && Files.exists(path)) {
                    inheritPermissions(destination, path);
                    return file;
                }
            } catch (IOException e) {
                file.close();
                throw e;
            }
            file.channel.close();
            OWN.remove(path);
        }
    }

    private static synchronized FileChannel claim(Path path) throws IOException {
        FileChannel channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        OWN.add(path);
        return channel;
    }

    static synchronized void clearLitter(Path folder) throws IOException {
        try (DirectoryStream<Path> staged =
                Files.newDirectoryStream(folder, path -> path.toString().endsWith(ENDING))) {
            for (Path path : staged) {
                if (!OWN.contains(path) && Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
                    removeIfAbandoned(path);
                }
            }
        } catch (AccessDeniedException e) {
            // A folder for dropping files into, which may not be listed.
            return;
        }
        StagedFolder.clearLitter(folder);
    }

    /** It is opened for reading, since it has the permissions of a destination that may be read-only. */
    private static void removeIfAbandoned(Path path) throws IOException {
        try (FileChannel other = FileChannel.open(path)) {
            if (other.tryLock(0, Long.MAX_VALUE, true) != null) {
                Files.delete(path);
            }
        } catch (FileSystemException e) {
            // Published just now, or another user's.
        }
    }

    /** A destination that only its owner or its group could read must not come back readable by all. */
    static void inheritPermissions(Path destination, Path path) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        if (view == null || !Files.exists(destination)) {
            return;
        }
        PosixFileAttributes old = Files.readAttributes(destination, PosixFileAttributes.class);
        PosixFileAttributes fresh = view.readAttributes();
        Set<PosixFilePermission> permissions = new HashSet<>(old.permissions());
        // Only what differs is set: shares and memory sticks that give all files the same refuse to be told.
        if (!fresh.group().equals(old.group())) {
            try {
                view.setGroup(old.group());
            } catch (FileSystemException notOurGroup) {
                permissions.remove(PosixFilePermission.GROUP_WRITE);
                if (!permissions.contains(PosixFilePermission.OTHERS_READ)) {
                    permissions.remove(PosixFilePermission.GROUP_READ);
                }
            }
        }
        if (!fresh.permissions().equals(permissions)) {
            view.setPermissions(permissions);
        }
    }

    Path path() {
        return path;
    }

    OutputStream stream() {
        return stream;
    }

    /** Has the disk start on what is written so far, so that little is left to wait for at the end. */
    void startSync() throws IOException {
        stream.flush();
        sync.request();
    }

    void publish() throws IOException {
        stream.flush();
        sync.finish();
        Files.move(path, destination, StandardCopyOption.ATOMIC_MOVE);
        syncFolders();
    }

    /** Forces to disk the entries beside the file, and the folders that were made for it. */
    void syncFolders() throws IOException {
        StateFolder.sync(requireNonNull(destination.getParent()));
        for (Path folder : createdFolders) {
            StateFolder.sync(requireNonNull(folder.getParent()));
        }
        createdFolders.clear();
    }

    /** Closes a file, if there is one. Whatever cannot be removed, the next run clears. */
    static void discard(@Nullable Closeable file) {
        try {
            Closeables.close(file, true);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    /** Leaves no trace of a file that was not published. */
    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(path);
            removeEmpty(createdFolders);
        } finally {
            OWN.remove(path);
        }
    }

    /** The folders come innermost first. */
    private static void removeEmpty(List<Path> folders) throws IOException {
        try {
            for (Path folder : folders) {
                if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                    Files.deleteIfExists(folder);
                }
            }
        } catch (DirectoryNotEmptyException e) {
            // Another output is in it.
        }
    }
}
