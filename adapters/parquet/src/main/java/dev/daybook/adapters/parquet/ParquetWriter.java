package dev.daybook.adapters.parquet;

import dev.daybook.adapters.io.FileEncoder;
import dev.daybook.adapters.io.Options;
import dev.daybook.adapters.io.OutputWriter;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.type.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.CompressionCodec;

/** Writes Parquet files, a row group for each segment. */
public final class ParquetWriter implements OutputWriter {
    private static final String COMPRESSION = "compression";
    private static final String COPY_CHUNKS = "copy_chunks";
    private static final List<String> CODECS = List.of("snappy", "zstd", "gzip", "lz4", "none", "uncompressed");

    @Override
    public List<String> endings() {
        return List.of(".parquet");
    }

    @Override
    public void validate(Map<String, String> options) {
        Faults faults = new Faults();
        faults.addAll(Options.unknown(options, List.of(COMPRESSION, COPY_CHUNKS), "a Parquet output"));
        faults.attempt(() -> codec(options));
        faults.attempt(() -> copies(options));
        faults.throwIfAny();
    }

    @Override
    public FileEncoder create(OutputStream out, List<Column> columns, Map<String, String> options) throws IOException {
        validate(options);
        return new ParquetEncoder(
                out, columns.stream().map(OutputColumn::of).toList(), codec(options), copies(options));
    }

    private static boolean copies(Map<String, String> options) {
        return Boolean.parseBoolean(Options.choice(options, COPY_CHUNKS, List.of("true", "false")));
    }

    private static CompressionCodec codec(Map<String, String> options) {
        return switch (Options.choice(options, COMPRESSION, CODECS)) {
            case "snappy" -> CompressionCodec.SNAPPY;
            case "zstd" -> CompressionCodec.ZSTD;
            case "gzip" -> CompressionCodec.GZIP;
            case "lz4" -> CompressionCodec.LZ4_RAW;
            default -> CompressionCodec.UNCOMPRESSED;
        };
    }
}
