package dev.daybook.adapters.parquet;

import dev.daybook.adapters.io.ColumnStatistics;
import dev.daybook.adapters.io.Split;
import dev.daybook.planner.type.Values;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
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

    static List<Split.Page> read(RowGroupSplit split, FileColumn column, FileChannel channel) throws IOException {
        PageBounds bounds = new PageBounds(split, column);
        if (bounds.chunk.isSetColumn_index_offset() && bounds.chunk.isSetOffset_index_offset()) {
            bounds.readIndex(new FileWindow(channel, split.footer().dataEnd()));
        } else {
            bounds.readHeaders(new PageStream(
                    channel, bounds.chunk.getMeta_data(), split.footer().dataEnd()));
        }
        return bounds.pages;
    }

    private void readIndex(FileWindow window) throws IOException {
        ColumnIndex values =
                Util.readColumnIndex(window.stream(chunk.getColumn_index_offset(), chunk.getColumn_index_length()));
        OffsetIndex places =
                Util.readOffsetIndex(window.stream(chunk.getOffset_index_offset(), chunk.getOffset_index_length()));
        int count = places.getPage_locationsSize();
        UnreadableException.check(values.getNull_pagesSize() == count, "its page index is damaged");
        for (int page = 0; page < count; page++) {
            long first = places.getPage_locations().get(page).getFirst_row_index();
            long end = page + 1 < count
                    ? places.getPage_locations().get(page + 1).getFirst_row_index()
                    : split.group().getNum_rows();
            UnreadableException.check(first >= 0 && first <= end, "its page index is damaged");
            Statistics stated = new Statistics();
            if (values.isSetNull_counts()) {
                stated.setNull_count(values.getNull_counts().get(page));
            }
            if (!values.getNull_pages().get(page)) {
                stated.setMin_value(values.getMin_values().get(page))
                        .setMax_value(values.getMax_values().get(page));
            }
            add(first, end - first, stated);
        }
    }

    /** Each header costs a read, so this stops as soon as the column proves not to be sorted. */
    private void readHeaders(PageStream stream) throws IOException {
        Object highest = null;
        long row = 0;
        while (row < split.to()) {
            PageHeader header = stream.next().header();
            boolean firstVersion = header.getType() == PageType.DATA_PAGE;
            if (firstVersion || header.getType() == PageType.DATA_PAGE_V2) {
                int rows = firstVersion
                        ? header.getData_page_header().getNum_values()
                        : header.getData_page_header_v2().getNum_values();
                UnreadableException.check(rows >= 0, "a page's header is damaged");
                ColumnStatistics known = add(
                        row,
                        rows,
                        firstVersion
                                ? header.getData_page_header().getStatistics()
                                : header.getData_page_header_v2().getStatistics());
                if (known.min() == null
                        || known.max() == null
                        || (highest != null && Values.compare(known.min(), highest) < 0)) {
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
