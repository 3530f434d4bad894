package dev.daybook.adapters.parquet;

import static dev.daybook.adapters.parquet.UnreadableException.check;

import dev.daybook.adapters.io.FileStamp;
import dev.daybook.adapters.io.StampedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * What a file says about itself.
 *
 * @param name the file as messages call it
 * @param dataEnd where the pages end and the footer starts
 */
record Footer(Path path, String name, FileStamp stamp, long dataEnd, FileMetaData metadata, List<FileColumn> columns) {
    /** "PAR1", with which a file starts and ends. */
    static final int MAGIC = 0x31524150;

    private static final int ENCRYPTED_MAGIC = 0x45524150;
    private static final int TAIL_LENGTH = 2 * Integer.BYTES;

    static Footer read(Path path, String name) throws IOException {
        FileStamp stamp = FileStamp.of(path);
        try (StampedFile file = new StampedFile(path, stamp)) {
            try {
                return parse(path, name, new FileWindow(file, stamp.size()), stamp);
            } catch (IOException | RuntimeException e) {
                throw UnreadableException.blame(name, e);
            }
        }
    }

    /** Reading it fails if it is no longer the file that this footer describes. */
    StampedFile open() throws IOException {
        return new StampedFile(path, stamp);
    }

    private static Footer parse(Path path, String name, FileWindow window, FileStamp stamp) throws IOException {
        long size = stamp.size();
        check(size >= Integer.BYTES + TAIL_LENGTH, "it is too short to be a Parquet file");
        int tail = window.load(size - TAIL_LENGTH, TAIL_LENGTH);
        int length = Words.getInt(window.data(), tail);
        int magic = Words.getInt(window.data(), tail + Integer.BYTES);
        check(magic != ENCRYPTED_MAGIC, "encrypted Parquet files are not supported");
        check(magic == MAGIC, "it is not a Parquet file, or its end is missing");
        long start = size - TAIL_LENGTH - length;
        check(length > 0 && start >= Integer.BYTES, "the footer is damaged");

        FileMetaData metadata = Thrift.read(new FileMetaData(), window.stream(start, length), length);
        List<FileColumn> columns = FileSchema.columns(metadata.getSchema());
        for (RowGroup group : metadata.getRow_groups()) {
            checkAgreement(group, columns);
        }
        return new Footer(path, name, stamp, start, metadata, columns);
    }

    /** Counts and statistics answer queries without a page being read, so they must belong to what they describe. */
    private static void checkAgreement(RowGroup group, List<FileColumn> columns) {
        check(group.getNum_rows() >= 0 && group.getNum_rows() <= Integer.MAX_VALUE, "the footer is damaged");
        for (FileColumn column : columns) {
            if (!column.isNested()) {
                ColumnMetaData chunk = column.chunkIn(group).getMeta_data();
                check(
                        chunk != null
                                && chunk.getTotal_compressed_size() >= 0
                                && chunk.getTotal_compressed_size() + PageStream.start(chunk) >= 0
                                && chunk.getType() == column.storage()
                                && chunk.getNum_values() == group.getNum_rows(),
                        "the footer is damaged: a row group disagrees with one of its columns");
            }
        }
    }
}
