package dev.daybook.jdbc.user;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.daybook.catalog.StateFolder;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.SystemFaults;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The users of a workspace, in a file that only its owner can read. A change is whole, and is seen at once. */
public final class UserFile {
    private static final String NAME = ".daybook/users.json";
    private static final int FORMAT = 1;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final StateFolder folder;
    private final Path file;
    private byte[] lastBytes = {};
    private @Nullable Map<String, User> lastUsers;

    private record Contents(int format, List<User> users) {}

    public UserFile(Path workspace) {
        this.folder = new StateFolder(workspace);
        this.file = workspace.resolve(NAME);
    }

    /** By name, in order. The file is read each time, since its times can miss a change, but is seldom parsed. */
    public synchronized Map<String, User> read() {
        try {
            byte[] bytes = Files.readAllBytes(file);
            if (lastUsers == null || !Arrays.equals(bytes, lastBytes)) {
                lastUsers = parse(bytes);
                lastBytes = bytes;
            }
            return lastUsers;
        } catch (NoSuchFileException e) {
            return Map.of();
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw damaged();
        } catch (IOException e) {
            throw SystemFaults.reading(NAME, e);
        }
    }

    private static Map<String, User> parse(byte[] bytes) throws IOException {
        JsonNode tree = JSON.readTree(bytes);
        if (tree.path("format").asInt() > FORMAT) {
            throw Fault.of(ErrorCode.CATALOG_TOO_NEW, NAME + " was written by a newer Daybook")
                    .toException();
        } else if (tree.path("format").asInt() != FORMAT || !tree.path("users").isArray()) {
            throw damaged();
        }
        return ImmutableSortedMap.copyOf(
                Maps.uniqueIndex(JSON.treeToValue(tree, Contents.class).users(), User::name));
    }

    /** The parser's message is left out, because it can quote a hash. */
    private static DaybookException damaged() {
        return Fault.of(ErrorCode.CATALOG_FAILED, NAME + " is damaged")
                .withHint("Restore it from a copy, or delete it and add the users again.")
                .toException();
    }

    /** Changes the users, by name, while no other thread or process does. */
    public void update(Consumer<Map<String, User>> change) {
        // A file lock is held for the whole process.
        synchronized (UserFile.class) {
            try {
                folder.create();
                try (FileChannel channel = FileChannel.open(
                        file.resolveSibling("users.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    // Held until the channel closes.
                    FileLock unused = channel.lock();
                    Map<String, User> users = new TreeMap<>(read());
                    change.accept(users);
                    write(new Contents(FORMAT, List.copyOf(users.values())));
                }
            } catch (IOException e) {
                throw SystemFaults.writing(NAME, e);
            }
        }
    }

    private void write(Contents contents) throws IOException {
        // A temporary file is its owner's alone from the moment that it is made.
        Path staged = Files.createTempFile(folder.path(), "users", ".tmp");
        try {
            Files.write(
                    staged,
                    JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(contents),
                    StandardOpenOption.WRITE,
                    StandardOpenOption.SYNC);
            Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
            StateFolder.sync(folder.path());
        } finally {
            Files.deleteIfExists(staged);
        }
    }
}
