package dev.daybook.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import com.google.common.base.CharMatcher;
import com.google.common.collect.AbstractIterator;
import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.vector.Batch;
import dev.daybook.planner.type.Column;
import dev.daybook.planner.type.Values;
import dev.daybook.run.Fetcher;
import dev.daybook.source.Formats;
import dev.daybook.sql.QueryResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** The ways to print a result. Each streams it, and prints nothing if the query fails before its first rows. */
enum ResultFormat {
    /** Aligned a page at a time, so that a long result needs little memory. */
    TABLE {
        @Override
        void print(List<Column> columns, Iterator<Batch> batches, PrintWriter out) {
            do {
                Listing page = new Listing(
                        columns.stream().map(column -> visible(column.name())).toArray(String[]::new));
                for (int i = 0; i < columns.size(); i++) {
                    if (columns.get(i).type().isNumeric()) {
                        page.alignRight(i);
                    }
                }
                for (int rows = 0; rows < PAGE_ROWS && batches.hasNext(); ) {
                    Batch batch = batches.next();
                    for (int row = 0; row < batch.size(); row++, rows++) {
                        addLines(page, Fetcher.row(batch, columns, row));
                    }
                }
                page.print(out);
            } while (batches.hasNext());
        }
    },

    CSV {
        @Override
        void print(List<Column> columns, Iterator<Batch> batches, PrintWriter out) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            FileEncoder file = Formats.writer(".csv").orElseThrow().create(bytes, columns, Map.of());
            FileEncoder.SegmentEncoder lines = file.newSegmentEncoder();
            while (batches.hasNext()) {
                lines.add(batches.next());
                lines.seal().append();
                out.print(bytes.toString(UTF_8));
                bytes.reset();
            }
            file.finish();
            out.print(bytes.toString(UTF_8));
        }
    },

    /** An array with an object on each line. It is left unclosed if the query fails, so that no parser accepts it. */
    JSON {
        @Override
        void print(List<Column> columns, Iterator<Batch> batches, PrintWriter out) throws IOException {
            List<String> keys = SqlValidatorUtil.uniquify(Column.names(columns), true);
            try (JsonGenerator json = JsonFactory.builder()
                    .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                    .build()
                    .createGenerator(out)
                    .setPrettyPrinter(new MinimalPrettyPrinter(",\n "))) {
                json.writeRaw('[');
                while (batches.hasNext()) {
                    Batch batch = batches.next();
                    for (int row = 0; row < batch.size(); row++) {
                        writeObject(json, keys, Fetcher.row(batch, columns, row));
                    }
                }
                json.writeRaw("]\n");
            }
        }
    };

    private static final int PAGE_ROWS = 10_000;

    abstract void print(List<Column> columns, Iterator<Batch> batches, PrintWriter out) throws IOException;

    void print(QueryResult result, PrintWriter out) throws IOException {
        Iterator<Batch> batches = new AbstractIterator<>() {
            @Override
            protected @Nullable Batch computeNext() {
                // Nobody is reading any more, as after `| head`.
                Batch batch = out.checkError() ? null : result.next();
                return batch == null ? endOfData() : batch;
            }
        };
        boolean unused = batches.hasNext();
        print(result.columns(), batches, out);
        out.flush();
    }

    /** A value of several lines, such as a plan, takes as many. */
    private static void addLines(Listing page, List<@Nullable Object> values) {
        List<List<String>> cells = values.stream()
                .map(value -> value == null
                        ? List.of("NULL")
                        : Values.format(value).lines().toList())
                .toList();
        int height = cells.stream().mapToInt(List::size).reduce(1, Math::max);
        for (int i = 0; i < height; i++) {
            int line = i;
            page.add(cells.stream()
                    .map(cell -> line < cell.size() ? visible(cell.get(line)) : "")
                    .toArray());
        }
    }

    /** Data must not be able to drive the terminal. */
    static String visible(String text) {
        return CharMatcher.javaIsoControl().replaceFrom(text.replace('\t', ' '), '\uFFFD');
    }

    private static void writeObject(JsonGenerator json, List<String> keys, List<@Nullable Object> values)
            throws IOException {
        json.writeStartObject();
        for (int i = 0; i < keys.size(); i++) {
            Object value = values.get(i);
            json.writeFieldName(keys.get(i));
            if (value == null) {
                json.writeNull();
            } else if (value instanceof Boolean truth) {
                json.writeBoolean(truth);
            } else if (value instanceof Number && !(value instanceof Double number && !Double.isFinite(number))) {
                json.writeNumber(Values.format(value));
            } else {
                json.writeString(Values.format(value));
            }
        }
        json.writeEndObject();
    }
}
