package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.Boxing;
import dev.daybook.planner.type.ColumnType;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;

/** Asks a chunk's Bloom filter about text, integers and dates, each of which has one stored form. */
final class BloomFilters {
    private BloomFilters() {}

    static boolean covers(FileColumn column, ColumnMetaData chunk) {
        ColumnType.Kind kind = column.type().kind();
        return chunk.isSetBloom_filter_length()
                && (column.meaning() == FileColumn.Meaning.TEXT
                        || (column.meaning() == FileColumn.Meaning.AS_STORED
                                && (kind == ColumnType.Kind.INTEGER || kind == ColumnType.Kind.DATE)));
    }

    /** False only if the chunk holds none of the values, which are of the column's type. */
    static boolean mayHoldAny(FileColumn column, ColumnMetaData chunk, List<Object> values, FileWindow window)
            throws IOException {
        InputStream stored = window.stream(chunk.getBloom_filter_offset(), chunk.getBloom_filter_length());
        BloomFilterHeader header = Thrift.read(new BloomFilterHeader(), stored, stored.available());
        if (!header.getAlgorithm().isSetBLOCK()
                || !header.getHash().isSetXXHASH()
                || !header.getCompression().isSetUNCOMPRESSED()) {
            return true;
        }
        byte[] bits = stored.readAllBytes();
        UnreadableException.check(
                bits.length == header.getNumBytes()
                        && bits.length > 0
                        && bits.length % BlockSplitBloomFilter.LOWER_BOUND_BYTES == 0,
                "its Bloom filter is damaged");
        BloomFilter filter = new BlockSplitBloomFilter(bits);
        return values.stream().anyMatch(value -> filter.findHash(hash(filter, column, value)));
    }

    private static long hash(BloomFilter filter, FileColumn column, Object value) {
        if (value instanceof String text) {
            return filter.hash(Binary.fromString(text));
        }
        long number = Boxing.toLong(value);
        return column.storage() == Type.INT32 ? filter.hash((int) number) : filter.hash(number);
    }
}
