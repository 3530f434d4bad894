package dev.daybook.catalog;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The places in {@code .daybook/}. */
public record StateFolder(Path workspace) {
    private static final String NAME = ".daybook";
    static final String DATABASE = NAME + "/catalog.db";
    static final String DATA = NAME + "/data";

    public Path path() {
        return workspace.resolve(NAME);
    }

    Path database() {
        return workspace.resolve(DATABASE);
    }

    /** Where the files of registered datasets are. */
    public Path data() {
        return workspace.resolve(DATA);
    }

    Path locks() {
        return path().resolve("locks");
    }

    /** Makes whatever is missing of the folder, which ignores itself in git. */
    public void create() throws IOException {
        Path ignore = path().resolve(".gitignore");
        // A kill or a full disk may have left it empty.
        if (!Files.exists(ignore) || Files.size(ignore) == 0) {
            Files.createDirectories(path());
            Files.writeString(ignore, "*\n");
        }
        if (!Files.isDirectory(data())) {
            Files.createDirectories(data());
            sync(path());
            sync(workspace);
        }
    }

    /** Forces a folder's entries to disk. */
    public static void sync(Path folder) throws IOException {
        // Windows can neither open a folder nor needs to.
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel entries = FileChannel.open(folder)) {
                entries.force(true);
            } catch (IOException e) {
                // Nor is it possible in a folder that may not be listed, or on many network shares.
                if (!(e instanceof AccessDeniedException || "Invalid argument".equals(e.getMessage()))) {
                    throw e;
                }
            }
        }
    }
}
