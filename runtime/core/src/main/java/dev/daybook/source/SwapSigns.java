package dev.daybook.source;

import dev.daybook.adapters.io.FileStamp;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * What one listing saw of folder destinations. Two listings with equal signs and nothing missing show that no folder was
 * replaced from the start of the first to the end of the second.
 *
 * @param published the stamp of each folder's list of files, which every replacement writes anew
 * @param swaps those under way; their names are random, so two that each hid a folder from one listing still differ
 * @param missing the folders that are between their two renames
 */
record SwapSigns(Map<Path, FileStamp> published, Set<FolderSwap> swaps, Set<Path> missing) {
    SwapSigns() {
        this(new HashMap<>(), new HashSet<>(), new TreeSet<>());
    }

    /** Call it before the folder's files are listed. */
    void noteFolder(Path folder) throws IOException {
        Path list = folder.resolve(FolderSwap.OWN_FILES);
        if (Files.exists(list)) {
            published.put(folder, FileStamp.of(list));
        }
    }

    /** Notes a folder's entry if it is a sign of a swap. */
    void noteEntry(Path entry, Predicate<Path> isWanted) throws IOException {
        if (!entry.toString().endsWith(FolderSwap.ASIDE_ENDING)) {
            return;
        }
        FolderSwap swap = FolderSwap.of(entry);
        swaps.add(swap);
        for (Path old : entries(entry, "*")) {
            Path destination = entry.resolveSibling(old.getFileName());
            if (isWanted.test(destination) && swap.leavesMissing(destination)) {
                missing.add(destination);
            }
        }
    }

    /** Looks for a swap that explains why a path, or what it links to, is absent or empty. */
    void noteAbsent(Path path) throws IOException {
        Path outermost = path;
        for (Path above = path.getParent(); above != null && Files.notExists(above); above = above.getParent()) {
            outermost = above;
        }
        Path absent = outermost;
        Path parent = absent.getParent();
        if (parent == null) {
            return;
        }
        for (Path entry : entries(parent, "*" + FolderSwap.ASIDE_ENDING)) {
            noteEntry(entry, absent::equals);
        }
        // A loop of links is neither known to exist nor known not to.
        if (Files.isSymbolicLink(absent) && Files.notExists(absent)) {
            noteAbsent(
                    RealPaths.of(parent).resolve(Files.readSymbolicLink(absent)).normalize());
        }
    }

    private static List<Path> entries(Path folder, String glob) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder, glob)) {
            stream.forEach(entries::add);
        } catch (NoSuchFileException | NotDirectoryException | AccessDeniedException e) {
            // Cleared just now, or no place where this user's runs swap folders.
        }
        return entries;
    }
}
