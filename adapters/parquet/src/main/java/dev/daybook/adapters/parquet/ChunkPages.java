package dev.daybook.adapters.parquet;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;

/** The finished pages of a chunk being written. The dictionary is finished late, but placed first. */
final class ChunkPages {
    private final List<PageCompressor.Page> pages = new ArrayList<>();
    private final Map<Encoding, Integer> dataPages = new EnumMap<>(Encoding.class);
    private long dictionarySize;
    private long size;

    void addDictionary(PageCompressor.Page page) {
        pages.add(0, page);
        dictionarySize = page.size();
        size += page.size();
    }

    void addData(PageCompressor.Page page, Encoding encoding) {
        pages.add(page);
        dataPages.put(encoding, dataPages.getOrDefault(encoding, 0) + 1);
        size += page.size();
    }

    boolean isEmpty() {
        return pages.isEmpty();
    }

    long size() {
        return size;
    }

    EncodedChunk toChunk(OutputColumn column, CompressionCodec codec, long rows, Statistics statistics) {
        List<byte[]> parts = new ArrayList<>();
        long uncompressedSize = 0;
        for (PageCompressor.Page page : pages) {
            parts.add(page.header());
            parts.add(page.body());
            uncompressedSize += page.uncompressedSize();
        }
        List<Encoding> encodings = new ArrayList<>(List.of(Encoding.PLAIN, Encoding.RLE));
        ColumnMetaData metadata = new ColumnMetaData(
                column.storage(),
                encodings,
                List.of(column.name()),
                codec,
                rows,
                uncompressedSize,
                size,
                dictionarySize);
        if (dictionarySize > 0) {
            metadata.addToEncodings(Encoding.RLE_DICTIONARY);
            metadata.setDictionary_page_offset(0);
            metadata.addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
        }
        for (Map.Entry<Encoding, Integer> used : dataPages.entrySet()) {
            metadata.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE, used.getKey(), used.getValue()));
        }
        return new EncodedChunk(parts, metadata.setStatistics(statistics));
    }
}
