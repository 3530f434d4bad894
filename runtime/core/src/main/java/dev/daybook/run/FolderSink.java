package dev.daybook.run;

import static java.util.Objects.requireNonNull;

import com.google.common.io.CountingOutputStream;
import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.io.StoredChunk;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.planner.type.Column;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes an output's rows to Parquet files in a staged folder, and then puts that in the destination's place. */
final class FolderSink extends EncodingSink implements FileEncoder {
    private static final long FULL_ROWS = 4L << 20;
    private static final long FULL_BYTES = 256L << 20;

    private final Destination destination;
    private final List<Column> columns;
    private final boolean dryRun;
    private final Parts ready;
    private @Nullable StagedFolder folder;
    private @Nullable FileEncoder segments;
    private @Nullable OpenPart part;
    private int parts;
    private long rowsInPart;

    /** Files that already hold the output's rows, in order. */
    record Parts(List<Path> files, long rows) {
        static final Parts NONE = new Parts(List.of(), 0);
    }

    private record OpenPart(CountingOutputStream out, FileEncoder encoder) {}

    FolderSink(Destination destination, List<Column> columns, boolean dryRun, Parts ready) {
        super(destination.site(), destination.name());
        this.destination = destination;
        this.columns = columns;
        this.dryRun = dryRun;
        this.ready = ready;
    }

    /** The name of a folder's file, which sorts as its number does. */
    static String partName(int number) {
        return String.format(Locale.ROOT, "part-%06d.parquet", number);
    }

    @Override
    FileEncoder start() throws IOException {
        folder = dryRun ? null : StagedFolder.create(destination.path());
        segments = encoderOn(OutputStream.nullOutputStream());
        append(this::takeReadyParts, ready.rows());
        return this;
    }

    private void takeReadyParts() throws IOException {
        for (Path file : ready.files()) {
            String name = partName(parts++);
            if (folder != null) {
                Files.move(file, folder.path().resolve(name));
            }
        }
    }

    private FileEncoder encoderOn(OutputStream out) throws IOException {
        return destination.writer().create(out, columns, destination.options());
    }

    @Override
    public boolean canCopy(int column, StoredChunk chunk) {
        return requireNonNull(segments).canCopy(column, chunk);
    }

    @Override
    public SegmentEncoder newSegmentEncoder() {
        SegmentEncoder encoder = requireNonNull(segments).newSegmentEncoder();
        return new SegmentEncoder() {
            @Override
            public void copy(Map<Integer, StoredChunk> chunks) {
                encoder.copy(chunks);
            }

            @Override
            public void add(Batch batch) throws IOException {
                encoder.add(batch);
            }

            @Override
            public boolean isFull() {
                return encoder.isFull();
            }

            @Override
            public Segment seal() throws IOException {
                Segment segment = encoder.seal();
                return () -> segment.appendTo(openPart().encoder());
            }
        };
    }

    private OpenPart openPart() throws IOException {
        if (part == null) {
            String name = partName(parts++);
            CountingOutputStream out = new CountingOutputStream(
                    folder == null
                            ? OutputStream.nullOutputStream()
                            : new BufferedOutputStream(
                                    Files.newOutputStream(folder.path().resolve(name))));
            part = new OpenPart(out, encoderOn(out));
            rowsInPart = 0;
        }
        return part;
    }

    @Override
    void appended(long count) throws IOException {
        rowsInPart += count;
        if (part != null && (rowsInPart >= FULL_ROWS || part.out().getCount() >= FULL_BYTES)) {
            finish();
        }
    }

    /** Ends the open file. An output with no rows still gets one, which has its columns. */
    @Override
    public void finish() throws IOException {
        if (part != null || parts == 0) {
            OpenPart last = openPart();
            last.encoder().finish();
            last.out().close();
            part = null;
        }
    }

    @Override
    void putInPlace() throws IOException {
        if (folder != null) {
            folder.publish();
        }
    }

    @Override
    void close() {
        StagedFile.discard(part == null ? null : part.out());
        StagedFile.discard(folder);
    }
}
