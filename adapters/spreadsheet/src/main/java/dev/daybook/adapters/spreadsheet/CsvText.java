package dev.daybook.adapters.spreadsheet;

import com.google.common.io.ByteStreams;
import dev.daybook.adapters.io.FileStamp;
import dev.daybook.adapters.io.LoadRequest;
import dev.daybook.adapters.io.Options;
import dev.daybook.adapters.io.StampedFile;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A CSV file as characters.
 *
 * @param start the length of its byte-order mark
 */
record CsvText(Path path, FileStamp stamp, String name, Charset encoding, int start) {
    static final String ENCODING = "encoding";
    private static final int BUFFER_BYTES = 1 << 16;

    /** A byte-order mark knows better than the option, which may be meant for the dataset's other files. */
    static CsvText of(LoadRequest request) throws IOException {
        String given = request.options().getOrDefault(ENCODING, "UTF-8");
        FileStamp stamp = FileStamp.of(request.path());
        CsvText stated;
        try {
            stated = new CsvText(request.path(), stamp, request.name(), Charset.forName(given), 0);
        } catch (IllegalArgumentException e) {
            throw Options.invalid(ENCODING, given, "give a name such as UTF-8, UTF-16 or windows-1252");
        }
        try (BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(stated.bytes(0, Long.MAX_VALUE))
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()) {
            ByteOrderMark mark = bytes.getBOM();
            return mark == null
                    ? stated
                    : new CsvText(
                            request.path(),
                            stamp,
                            request.name(),
                            Charset.forName(mark.getCharsetName()),
                            mark.length());
        } catch (IOException e) {
            throw stated.explain(e);
        }
    }

    boolean isGzipped() {
        return name.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** Whether reading can start at any line, and an ASCII byte is always that character. */
    boolean isSeekable() {
        return !isGzipped() && encoding.name().matches("UTF-8|US-ASCII|ISO-8859-\\d+|windows-125\\d");
    }

    /** The text between two positions of the file's bytes, after any decompression. */
    Reader open(long from, long to) throws IOException {
        try {
            return new InputStreamReader(bytes(from, to), encoding.newDecoder());
        } catch (IOException e) {
            throw explain(e);
        }
    }

    InputStream bytes(long from, long to) throws IOException {
        InputStream in = new StampedFile(path, stamp).stream();
        try {
            in = isGzipped() ? new GZIPInputStream(in, BUFFER_BYTES) : in;
            in.skipNBytes(from);
            return new BufferedInputStream(ByteStreams.limit(in, to - from), BUFFER_BYTES);
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** Throws a fault if the file's content is the cause. Otherwise the system is, and the cause is returned. */
    IOException explain(IOException cause) {
        if (cause instanceof CharacterCodingException) {
            throw notText();
        } else if (isGzipped() && (cause instanceof java.util.zip.ZipException || cause instanceof EOFException)) {
            throw Fault.of(ErrorCode.BAD_DATA, name + ": the file is cut short, damaged or not in gzip format")
                    .toException();
        }
        return cause;
    }

    DaybookException notText() {
        return Fault.of(ErrorCode.BAD_DATA, name + ": the file is not " + encoding + " text")
                .withHint("save it as CSV in UTF-8, or name its encoding, as in options: {encoding: windows-1252}")
                .toException();
    }
}
