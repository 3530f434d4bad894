package dev.daybook.adapters.parquet;

import static dev.daybook.adapters.parquet.UnreadableException.check;
import static java.util.Objects.requireNonNull;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.planner.type.ColumnType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Reads one column of a row group, moving forward. A page with no wanted row is passed by on its header alone. */
final class ChunkReader {
    /** With no more of a batch's rows wanted, copying them out costs less than a fresh buffer for each page. */
    private static final int FEW_ROWS = Batch.TARGET_SIZE / 16;

    private final FileColumn column;
    private final PageStream pages;
    private final long rowCount;
    private final boolean expectNulls;

    private PageStream.@Nullable Page dictionaryPage;
    private @Nullable ChunkDictionary dictionary;
    private @Nullable DataPage page;
    /** Whether the page's text lies in a buffer that the next page will overwrite. */
    private boolean borrowed;

    private long pageStart;
    private long pageEnd;

    ChunkReader(FileColumn column, PageStream pages, long rowCount, boolean expectNulls) {
        this.column = column;
        this.pages = pages;
        this.rowCount = rowCount;
        this.expectNulls = expectNulls;
    }

    /** The {@code count} rows from {@code first}. */
    Vector range(long first, int count) throws IOException {
        List<Vector> pieces = new ArrayList<>(2);
        for (long row = first; row < first + count; row = pageEnd) {
            DataPage holder = pageOf(row, false);
            pieces.add(lasting(holder.range((int) (row - pageStart), (int) (Math.min(first + count, pageEnd) - row))));
        }
        return Assembly.join(pieces, column.type(), count);
    }

    /** The given ascending rows, which count from {@code first}. */
    Vector pick(long first, int[] rows) throws IOException {
        List<Vector> pieces = new ArrayList<>(2);
        for (int done = 0; done < rows.length; ) {
            DataPage holder = pageOf(first + rows[done], rows.length <= FEW_ROWS);
            int found =
                    Arrays.binarySearch(rows, done, rows.length, (int) Math.min(Integer.MAX_VALUE, pageEnd - first));
            int to = found < 0 ? -found - 1 : found;
            pieces.add(lasting(holder.pick(shifted(rows, done, to, (int) (first - pageStart)))));
            done = to;
        }
        return Assembly.join(pieces, column.type(), rows.length);
    }

    private static int[] shifted(int[] rows, int from, int to, int shift) {
        int[] shifted = Arrays.copyOfRange(rows, from, to);
        for (int i = 0; i < shifted.length; i++) {
            shifted[i] += shift;
        }
        return shifted;
    }

    private Vector lasting(Vector values) {
        if (!borrowed) {
            return values;
        }
        VectorBuilder copy = new VectorBuilder(column.type(), values.size());
        copy.addAll(values);
        return copy.build();
    }

    private DataPage pageOf(long row, boolean fewWanted) throws IOException {
        while (row >= pageEnd) {
            PageStream.Page next = pages.next();
            PageHeader header = next.header();
            if (header.getType() == PageType.DICTIONARY_PAGE) {
                check(dictionaryPage == null, "the column is damaged: it has two dictionaries");
                dictionaryPage = next;
            } else if (header.getType() != PageType.INDEX_PAGE) {
                int rows = next.rowsWithin(rowCount - pageEnd);
                pageStart = pageEnd;
                pageEnd += rows;
                page = row < pageEnd ? decode(next, rows, fewWanted) : null;
            }
        }
        return requireNonNull(page);
    }

    private DataPage decode(PageStream.Page stored, int rows, boolean fewWanted) throws IOException {
        boolean firstVersion = stored.header().getType() == PageType.DATA_PAGE;
        DataPageHeader first = stored.header().getData_page_header();
        DataPageHeaderV2 second = stored.header().getData_page_header_v2();
        Encoding encoding = firstVersion ? first.getEncoding() : second.getEncoding();
        ChunkDictionary entries =
                encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY ? dictionary() : null;
        boolean lengthsFirst = encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && column.storage() == Type.BYTE_ARRAY;
        boolean sliced = (encoding == Encoding.PLAIN || lengthsFirst) && yieldsSlices();
        borrowed = sliced && fewWanted;
        checkAverageLength(stored, rows);
        byte[] body = pages.body(stored, sliced && !fewWanted);

        int levelsStart = 0;
        int levelsLength = 0;
        if (!firstVersion) {
            levelsStart = second.getRepetition_levels_byte_length();
            levelsLength = second.getDefinition_levels_byte_length();
        } else if (column.isOptional()) {
            check(
                    first.getDefinition_level_encoding() == Encoding.RLE,
                    "its NULLs are marked in an obsolete encoding; write the file again with a current tool");
            levelsStart = Integer.BYTES;
            levelsLength = Words.getInt(body, 0);
        }
        int end = stored.size();
        check(levelsStart >= 0 && levelsLength >= 0 && levelsLength <= end - levelsStart, "a page is damaged");
        int start = levelsStart + levelsLength;
        Presence presence = column.isOptional() ? Presence.decode(body, levelsStart, start, rows) : null;
        int count = presence == null ? rows : presence.valuesBefore(rows);

        PageValues values;
        if (entries != null) {
            values = new DictionaryIds(entries, body, start, end);
        } else if (encoding == Encoding.PLAIN) {
            values = new PlainValues(column, body, start, end, count);
        } else if (lengthsFirst && count > 0) {
            values = new LengthsFirstValues(column, body, start, end, count);
        } else {
            values = RareEncodings.toPlain(column, encoding, body, start, end, count);
        }
        return new DataPage(column.type(), presence, values, entries);
    }

    private ChunkDictionary dictionary() throws IOException {
        if (dictionary == null) {
            if (dictionaryPage == null) {
                throw new UnreadableException("the column is damaged: its dictionary is missing");
            }
            int count = dictionaryPage.header().getDictionary_page_header().getNum_values();
            Encoding encoding =
                    dictionaryPage.header().getDictionary_page_header().getEncoding();
            check(
                    encoding == Encoding.PLAIN || encoding == Encoding.PLAIN_DICTIONARY,
                    "its dictionary has an encoding that is not supported");
            checkAverageLength(dictionaryPage, count);
            byte[] body = pages.body(dictionaryPage, yieldsSlices());
            FlatVector stored = new PlainValues(column, body, 0, dictionaryPage.size(), count).range(0, count);
            dictionary = new ChunkDictionary(stored, column.type(), expectNulls);
        }
        return dictionary;
    }

    /** Refuses a value far over the limit before there has to be room for it. */
    private static void checkAverageLength(PageStream.Page stored, int count) {
        PlainValues.checkLength(stored.size() / Math.max(1, count) / 2);
    }

    /** Vectors of these types point into their page, whose buffer can therefore never be used again. */
    private boolean yieldsSlices() {
        return column.type().kind() == ColumnType.Kind.STRING || column.type().kind() == ColumnType.Kind.BINARY;
    }
}
