package dev.daybook.adapters.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.google.common.io.MoreFiles;
import com.sun.management.ThreadMXBean;
import dev.daybook.adapters.io.DataFile;
import dev.daybook.adapters.io.Split;
import dev.daybook.adapters.io.SplitReader;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.type.ColumnType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.io.api.Binary;

/** Without checksums some damage cannot be seen, but none may be a crash, a hang or a call for much memory. */
class ParquetFuzzTest {
    private static final int FILES_PER_TRY = 10;
    private static final long MOST_ALLOCATED = 64 << 20;
    /** A footer may claim any number of rows, and only a page can gainsay it. */
    private static final int MOST_BATCHES = 10;

    private static final String FIELDS = """
            optional boolean b; required int32 i; optional int64 l; required double d; optional float f;
            optional binary s (STRING); required fixed_len_byte_array(9) m (DECIMAL(20,2)); optional binary n (DECIMAL(30,2));
            optional int96 t;""";

    private static final List<Path> ORIGINALS = new ArrayList<>();
    private static Path folder;

    @BeforeContainer
    static void writeOriginals() throws IOException, SQLException {
        folder = Files.createTempDirectory("fuzz");
        for (String codec : List.of("uncompressed", "snappy", "zstd", "gzip", "lz4_raw", "brotli")) {
            ORIGINALS.add(Samples.allTypes(next(), 150, 20, "i % 5 = 0", "COMPRESSION " + codec));
        }
        ORIGINALS.add(
                Samples.allTypes(next(), 150, 9000, "i % 5 = 0", "COMPRESSION uncompressed", "PARQUET_VERSION V2"));
        for (WriterVersion version : WriterVersion.values()) {
            ORIGINALS.add(withIndexes(version, true));
            ORIGINALS.add(withIndexes(version, false));
        }
    }

    @AfterContainer
    static void removeFiles() throws IOException {
        MoreFiles.deleteRecursively(folder, com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE);
    }

    @Property(seed = "1")
    void aDamagedFileGivesRowsOrACodedError(@ForAll Random source) {
        Random random = new Random(source.nextLong());
        assertTimeoutPreemptively(Duration.ofMinutes(1), () -> {
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            Path damaged = folder.resolve("damaged.parquet");
            for (int i = 0; i < FILES_PER_TRY; i++) {
                new Mutations(random).damage(ORIGINALS.get(random.nextInt(ORIGINALS.size())), damaged);
                long before = threads.getCurrentThreadAllocatedBytes();
                attempt(() -> use(ParquetFiles.open(damaged), random));
                assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(MOST_ALLOCATED);
            }
        });
    }

    private static void use(DataFile file, Random random) throws IOException {
        for (Split split : file.splits()) {
            assertThat(split.byteSize()).isNotNegative();
            assertThat(split.divided(1 << 17)).hasSizeLessThan(100_000);
            for (int column : ParquetFiles.flatColumns(file)) {
                Object least = split.statistics(column).min();
                attempt(() -> split.pages(column));
                attempt(() -> split.mayHoldAny(column, least == null ? List.of() : List.of(least)));
                attempt(() -> read(split, column, file.columns().get(column).type(), random));
                attempt(() -> copy(split, column));
            }
        }
    }

    private static void read(Split split, int column, ColumnType type, Random random) throws IOException {
        try (SplitReader reader = split.open(new int[] {column})) {
            for (int batch = 0, size; batch < MOST_BATCHES && (size = reader.next()) > 0; batch++) {
                int step = 1 + random.nextInt(3) * random.nextInt(20);
                int[] rows =
                        IntStream.range(0, size).filter(row -> row % step == 0).toArray();
                assertThat(ParquetFiles.boxed(reader.read(column, rows), type)).hasSameSizeAs(rows);
            }
        }
    }

    private static void copy(Split split, int column) throws IOException {
        if (split.chunk(column).orElse(null) instanceof Chunk chunk) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            chunk.writeTo(out);
            assertThat(chunk.placedAt(4).getTotal_compressed_size()).isEqualTo(out.size());
        }
    }

    private interface Use {
        void run() throws IOException;
    }

    private static void attempt(Use use) throws IOException {
        try {
            use.run();
        } catch (DaybookException e) {
            assertThat(e.getMessage()).matches("(?s)error\\[(BAD_DATA|LIMIT_EXCEEDED)]: damaged.parquet.*");
        }
    }

    private static Path withIndexes(WriterVersion version, boolean dictionary) throws IOException {
        return Samples.fromParquetJava(
                next(),
                FIELDS,
                300,
                writer -> writer.withWriterVersion(version)
                        .withDictionaryEncoding(dictionary)
                        .withByteStreamSplitEncoding(true)
                        .withPageRowCountLimit(100)
                        .withPageWriteChecksumEnabled(false)
                        .withBloomFilterEnabled(true)
                        .withMaxBloomFilterBytes(64),
                (group, row) -> {
                    int n = row / 9;
                    group.append("i", n)
                            .append("d", n / 3.0)
                            .append("m", Binary.fromConstantByteArray(new byte[] {0, 0, 0, 0, 0, 0, 0, 1, (byte) n}));
                    if (row % 7 > 0) {
                        group.append("b", n % 2 == 0)
                                .append("l", n * 1_000_003L)
                                .append("f", n / 2f)
                                .append("s", "journal " + n);
                        group.append("n", Binary.fromConstantByteArray(new byte[] {1, (byte) n}));
                        group.append("t", new org.apache.parquet.example.data.simple.NanoTime(2_460_000 + n, n));
                    }
                });
    }

    private static Path next() {
        return folder.resolve(ORIGINALS.size() + ".parquet");
    }
}
