package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.BytesVector;
import dev.daybook.adapters.vector.ConstantVector;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Gather;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.WideVector;
import java.io.IOException;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one column, a chunk after another.
 *
 * <p>A chunk starts with a dictionary. If its first page shows that few values repeat, the dictionary is dropped; if it
 * later grows too large, it is closed. Either way the rest is plain. Every value passes once through the plain encoder,
 * as a row or as an entry, and that is where the bounds for the statistics are found.
 */
final class ChunkEncoder {
    private static final int PAGE_ROWS = 1 << 15;

    /** Small enough to be compressed while it is still in the processor's cache. */
    private static final int PAGE_BYTES = 1 << 18;

    private static final int DICTIONARY_BYTES = 1 << 20;

    /** A vector with more than this is halved, so that long values do not make an enormous page. */
    private static final int VECTOR_BYTES = 1 << 23;

    private final OutputColumn column;
    private final PageCompressor compressor;
    private final PlainEncoder plain;
    private final PresenceEncoder presence = new PresenceEncoder();
    private final IdEncoder ids = new IdEncoder(presence);

    /** Null once the chunk has turned plain. */
    private @Nullable DictionaryBuilder dictionary;

    private ChunkPages pages = new ChunkPages();
    private long rows;
    private long nulls;

    // The dictionary's size and the values that it had seen, half-way through the first page.
    private int earlyEntries;
    private int earlyValues;

    ChunkEncoder(OutputColumn column, PageCompressor compressor) {
        this.column = column;
        this.compressor = compressor;
        this.plain = column.newPlainEncoder();
        this.dictionary = column.newDictionary();
    }

    void add(Vector vector) throws IOException {
        if (dictionary != null && isWide(vector)) {
            closeDictionary(dictionary);
        }
        if (dictionary == null) {
            addPlain(vector.flatten());
            return;
        }
        ids.add(vector, dictionary);
        if (dictionary.byteSize() > DICTIONARY_BYTES || (presence.rows() >= PAGE_ROWS && isFutile(dictionary))) {
            closeDictionary(dictionary);
        } else if (presence.rows() >= PAGE_ROWS) {
            endIdPage(dictionary);
        } else if (pages.isEmpty() && presence.rows() <= PAGE_ROWS / 2) {
            earlyEntries = dictionary.size();
            earlyValues = ids.count();
        }
    }

    /** The finished pages, and roughly what the rest holds. */
    long byteSize() {
        return pages.size() + plain.size() + ids.count() + (dictionary == null ? 0 : dictionary.byteSize());
    }

    EncodedChunk seal() throws IOException {
        if (dictionary != null) {
            closeDictionary(dictionary);
        }
        endPlainPage();
        Statistics statistics = new Statistics().setNull_count(nulls);
        plain.moveBoundsTo(statistics);
        EncodedChunk chunk = pages.toChunk(column, compressor.codec(), rows, statistics);
        pages = new ChunkPages();
        dictionary = column.newDictionary();
        rows = 0;
        nulls = 0;
        earlyEntries = 0;
        earlyValues = 0;
        return chunk;
    }

    private static boolean isWide(Vector vector) {
        return vector instanceof WideVector
                || (vector instanceof DictionaryVector coded && coded.entries() instanceof WideVector)
                || (vector instanceof ConstantVector constant && constant.value() instanceof WideVector);
    }

    /**
     * Whether no page relies on the dictionary yet, and either most values were new to it, or it is large and its growth
     * is not slowing. Then values repeat only near each other, as in a journal's lines, which the codec packs better.
     */
    private boolean isFutile(DictionaryBuilder entries) {
        long lateEntries = (long) entries.size() - earlyEntries;
        long lateValues = (long) ids.count() - earlyValues;
        boolean growsSteadily = lateEntries * earlyValues * 8 > earlyEntries * lateValues * 7;
        return pages.isEmpty()
                && (entries.size() * 8L > ids.count() * 7L || (growsSteadily && entries.size() * 16L > ids.count()));
    }

    private void closeDictionary(DictionaryBuilder entries) throws IOException {
        if (isFutile(entries)) {
            plain.add(entries.toVector().take(ids.toArray()));
        } else if (entries.size() > 0 || !pages.isEmpty()) {
            endIdPage(entries);
            plain.add(entries.toVector());
            plain.moveValuesTo(compressor.startPage());
            pages.addDictionary(compressor.endDictionaryPage(entries.size()));
        }
        ids.reset();
        dictionary = null;
    }

    private void addPlain(FlatVector vector) throws IOException {
        int size = vector.size();
        if (size > 1 && vector instanceof BytesVector bytes && BytesEncoder.totalLength(bytes) > VECTOR_BYTES) {
            addPlain(vector.take(Gather.range(0, size / 2)));
            addPlain(vector.take(Gather.range(size / 2, size)));
            return;
        }
        plain.add(presence.addAndKeepValues(vector));
        if (presence.rows() >= PAGE_ROWS || plain.size() >= PAGE_BYTES) {
            endPlainPage();
        }
    }

    private void endIdPage(DictionaryBuilder entries) throws IOException {
        int pageRows = presence.rows();
        if (pageRows > 0) {
            ids.moveTo(startPage(), entries.size());
            pages.addData(compressor.endDataPage(pageRows, Encoding.RLE_DICTIONARY), Encoding.RLE_DICTIONARY);
        }
    }

    private void endPlainPage() throws IOException {
        int pageRows = presence.rows();
        if (pageRows > 0) {
            plain.moveValuesTo(startPage());
            pages.addData(compressor.endDataPage(pageRows, Encoding.PLAIN), Encoding.PLAIN);
        }
    }

    private ByteSink startPage() {
        rows += presence.rows();
        nulls += presence.nulls();
        ByteSink body = compressor.startPage();
        presence.moveTo(body);
        return body;
    }
}
