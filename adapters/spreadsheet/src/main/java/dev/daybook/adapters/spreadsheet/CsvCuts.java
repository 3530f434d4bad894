package dev.daybook.adapters.spreadsheet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/**
 * Where a CSV file is cut into sections: after line feeds that are outside quotes, found as they are first needed by
 * stepping from quote to quote. The parser verifies each cut, as the section before a false one would end in an open
 * quote.
 */
final class CsvCuts {
    private static final int BLOCK_BYTES = 1 << 16;

    private final CsvText text;
    private final char delimiter;
    private final long size;
    private final long[] cuts;
    private int known = 1;

    CsvCuts(CsvText text, char delimiter, long size, int sections) {
        this.text = text;
        this.delimiter = delimiter;
        this.size = size;
        this.cuts = new long[sections];
        cuts[0] = text.start();
    }

    /** Where a section starts. One that a long record has swallowed starts where the next does. */
    synchronized long at(int section) throws IOException {
        if (section == cuts.length) {
            return size;
        }
        for (; known <= section; known++) {
            long earliest = size / cuts.length * known;
            cuts[known] = cuts[known - 1] >= earliest ? cuts[known - 1] : nextCut(cuts[known - 1], earliest);
        }
        return cuts[section];
    }

    private long nextCut(long recordStart, long earliest) throws IOException {
        byte[] bytes = new byte[BLOCK_BYTES];
        boolean quoted = false;
        long lastClosed = -2;
        char before = '\n';
        try (InputStream in = text.bytes(recordStart, size)) {
            long offset = recordStart;
            for (int length; (length = in.readNBytes(bytes, 0, bytes.length)) > 0; offset += length) {
                // A string is searched with vector instructions, and an array is not.
                String block = new String(bytes, 0, length, StandardCharsets.ISO_8859_1);
                for (int from = 0, quote; from < length; from = quote + 1) {
                    quote = block.indexOf('"', from);
                    int feed = quoted || earliest >= offset + length
                            ? -1
                            : block.indexOf('\n', (int) Math.max(from, earliest - offset));
                    if (feed >= 0 && (quote < 0 || feed < quote)) {
                        return offset + feed + 1;
                    } else if (quote < 0) {
                        break;
                    } else if (quoted) {
                        quoted = false;
                        lastClosed = offset + quote;
                    } else {
                        // Within a bare value, as in 12" pipe, a quote opens nothing.
                        quoted = lastClosed == offset + quote - 1
                                || endsField(quote == 0 ? before : block.charAt(quote - 1));
                    }
                }
                before = block.charAt(length - 1);
            }
        }
        return size;
    }

    private boolean endsField(char character) {
        return character == delimiter || character == '\n' || character == '\r';
    }
}
