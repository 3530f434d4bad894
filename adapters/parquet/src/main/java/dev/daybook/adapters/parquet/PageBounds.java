package dev.daybook.adapters.parquet;

import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.StampedFile;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The statistics of a chunk's pages, from the file's page index or else from the pages' own headers. */
final class PageBounds {
    private final RowGroupSplit split;
    private final FileColumn column;
    private final ColumnChunk chunk;
    private final List<Split.Page> pages = new ArrayList<>();

    private PageBounds(RowGroupSplit split, FileColumn column) {
        this.split = split;
        this.column = column;
        this.chunk = column.chunkIn(split.group());
    }

    static List<Split.Page> read(RowGroupSplit split, FileColumn column, StampedFile file) throws IOException {
        PageBounds bounds = new PageBounds(split, column);
        if (bounds.chunk.isSetColumn_index_offset() && bounds.chunk.isSetOffset_index_offset()) {
            bounds.readIndex(new FileWindow(file, split.footer().dataEnd()));
        } else {
            bounds.readHeaders(new PageStream(
                    file, bounds.chunk.getMeta_data(), split.footer().dataEnd()));
        }
        return bounds.pages;
    }

    /** Some writers have made indexes that contradict themselves or their chunk. Those prove nothing. */
    private void readIndex(FileWindow window) throws IOException {
        int valuesLength = chunk.getColumn_index_length();
        int placesLength = chunk.getOffset_index_length();
        ColumnIndex values = Thrift.read(
                new ColumnIndex(), window.stream(chunk.getColumn_index_offset(), valuesLength), valuesLength);
        OffsetIndex places = Thrift.read(
                new OffsetIndex(), window.stream(chunk.getOffset_index_offset(), placesLength), placesLength);
        int count = places.getPage_locationsSize();
        ColumnStatistics whole = TrustedStatistics.of(split.footer().metadata(), split.group(), column);
        boolean sound = values.getNull_pagesSize() == count;
        for (int page = 0; sound && page < count; page++) {
            long first = places.getPage_locations().get(page).getFirst_row_index();
            long end = page + 1 < count
                    ? places.getPage_locations().get(page + 1).getFirst_row_index()
                    : split.group().getNum_rows();
            Statistics stated = stated(values, page);
            boolean deniesNulls = values.getNull_pages().get(page)
                    && stated.isSetNull_count()
                    && stated.getNull_count() != end - first;
            sound = (page > 0 || first == 0)
                    && first <= end
                    && !deniesNulls
                    && overlap(add(first, end - first, stated), whole);
        }
        if (!sound) {
            pages.clear();
        }
    }

    private static Statistics stated(ColumnIndex values, int page) {
        Statistics stated = new Statistics();
        if (values.isSetNull_counts()) {
            stated.setNull_count(values.getNull_counts().get(page));
        }
        if (!values.getNull_pages().get(page)) {
            stated.setMin_value(values.getMin_values().get(page))
                    .setMax_value(values.getMax_values().get(page));
        }
        return stated;
    }

    /** A page's bounds may be cut shorter than its chunk's, so they need not lie within them. */
    private static boolean overlap(ColumnStatistics page, ColumnStatistics whole) {
        return !isAbove(page.min(), whole.max()) && !isAbove(whole.min(), page.max());
    }

    private static boolean isAbove(@Nullable Object one, @Nullable Object other) {
        return one != null && other != null && Values.compare(one, other) > 0;
    }

    /** Each header costs a read, so this stops as soon as the column proves not to be sorted. */
    private void readHeaders(PageStream stream) throws IOException {
        Object highest = null;
        long row = 0;
        while (row < split.to()) {
            PageStream.Page page = stream.next();
            PageHeader header = page.header();
            boolean firstVersion = header.getType() == PageType.DATA_PAGE;
            if (firstVersion || header.getType() == PageType.DATA_PAGE_V2) {
                int rows = page.rows();
                ColumnStatistics known = add(
                        row,
                        rows,
                        firstVersion
                                ? header.getData_page_header().getStatistics()
                                : header.getData_page_header_v2().getStatistics());
                if (known.min() == null || known.max() == null || isAbove(highest, known.min())) {
                    return;
                }
                highest = known.max();
                row += rows;
            }
        }
    }

    private ColumnStatistics add(long first, long rows, @Nullable Statistics stated) {
        ColumnStatistics known = TrustedStatistics.of(split.footer().metadata(), split.group(), column, stated, rows);
        long from = Math.max(first, split.from());
        long to = Math.min(first + rows, split.to());
        if (from < to) {
            pages.add(new Split.Page(from - split.from(), to - split.from(), known));
        }
        return known;
    }
}
