package dev.daybook.adapters.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.Values;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Rows that wait for their transaction, in a temporary file that not even a killed process leaves behind. They are in the
 * text format of PostgreSQL's COPY: a line a row, with tabs between the values.
 */
final class Spool implements Closeable {
    private static final String NULL = "\\N";
    private static final String BINARY = "\\\\x";
    private static final String SPECIAL = "\\\t\n\r";
    private static final String ESCAPED = "\\tnr";
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    private @Nullable FileChannel file;

    static void format(@Nullable Object value, StringBuilder line) {
        if (value == null) {
            line.append(NULL);
        } else if (value instanceof String text) {
            for (int i = 0; i < text.length(); i++) {
                char next = text.charAt(i);
                int special = next > '\r' && next != '\\' ? -1 : SPECIAL.indexOf(next);
                if (special < 0) {
                    line.append(next);
                } else {
                    line.append('\\').append(ESCAPED.charAt(special));
                }
            }
        } else {
            line.append(value instanceof ByteString ? BINARY : "").append(Values.format(value));
        }
    }

    static @Nullable Object parse(String field, ColumnType type) {
        if (field.equals(NULL)) {
            return null;
        } else if (type.equals(ColumnType.BINARY)) {
            return new ByteString(HexFormat.of().parseHex(field, BINARY.length(), field.length()));
        }
        String text = field.indexOf('\\') < 0
                ? field
                : ESCAPE.matcher(field)
                        .replaceAll(escape -> Matcher.quoteReplacement(
                                String.valueOf(SPECIAL.charAt(ESCAPED.indexOf(escape.group(1))))));
        return Conversions.lossless(text, ColumnType.STRING, type);
    }

    void append(byte[] lines) throws IOException {
        if (file == null) {
            file = FileChannel.open(
                    Files.createTempFile("daybook", ".rows"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        Channels.newOutputStream(file).write(lines);
    }

    InputStream bytes() throws IOException {
        return file == null ? InputStream.nullInputStream() : Channels.newInputStream(file.position(0));
    }

    BufferedReader lines() throws IOException {
        return new BufferedReader(new InputStreamReader(bytes(), UTF_8));
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
