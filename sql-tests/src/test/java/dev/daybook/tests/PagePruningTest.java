package dev.daybook.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Page indexes and Bloom filters, as Apache Parquet writes them. A page that is damaged on purpose shows what is read. */
class PagePruningTest {
    private static final int ROWS = 40_000;
    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType(
            "message m { optional int64 id; optional binary code (STRING); optional int32 scattered; }");

    private final TestWorkspace workspace;

    PagePruningTest(@TempDir Path root) throws IOException {
        workspace = new TestWorkspace(root).write("ledger.yaml", "dataset: {id: ledger, temporal_mode: snapshot}");
        Files.createDirectories(workspace.path("data"));
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(
                        new LocalOutputFile(workspace.path("data/ledger.parquet")))
                .withConf(new PlainParquetConfiguration())
                .withType(SCHEMA)
                .withDictionaryEncoding(false)
                .withPageRowCountLimit(1500)
                .withBloomFilterEnabled(true)
                .withBloomFilterNDV("code", ROWS * 4L)
                .build()) {
            for (int i = 0; i < ROWS; i++) {
                Group row = new SimpleGroup(SCHEMA)
                        .append("code", "code-" + i * 7919 % ROWS * 2)
                        .append("scattered", i * 31 % 1000 * 2);
                writer.write(i >= 9000 && i < 20_000 ? row : row.append("id", (long) i));
            }
        }
    }

    private List<String> select(String selector) {
        workspace
                .project("- {type: output, destination: out/a.parquet, columns: ['*'], selector: \"" + selector + "\"}")
                .run();
        return workspace.rows("out/a.parquet");
    }

    private void damagePageWith(byte[] value) throws IOException {
        Path file = workspace.path("data/ledger.parquet");
        byte[] bytes = Files.readAllBytes(file);
        bytes[Bytes.indexOf(bytes, value)] ^= 1;
        Files.write(file, bytes);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id = 4096",
                "id IN (0, 39999)",
                "id BETWEEN 8190 AND 20001",
                "id IS NULL AND scattered = 2",
                "id > 39990 OR id < 3",
                "id = 10000",
                "code = 'code-4000'",
                "code IN ('code-1', 'code-2')",
                "scattered = 62",
                "scattered = 4294967358",
                "scattered = 62.0"
            })
    void findsTheRowsThatDuckDbFinds(String selector) {
        assertThat(select(selector))
                .isEqualTo(DuckDb.rows("FROM " + workspace.table("data/ledger.parquet") + " WHERE " + selector));
    }

    @Test
    void pagesOutsideARangeAreNotRead() throws IOException {
        damagePageWith(Longs.toByteArray(Long.reverseBytes(30_123)));
        assertThat(select("id = 5")).hasSize(1);
        assertThatThrownBy(() -> select("id = 30124")).hasMessageContaining("checksum");
    }

    @Test
    void aChunkWhoseBloomFilterLacksTheValueIsNotRead() throws IOException {
        damagePageWith("code-51234".getBytes(UTF_8));
        assertThat(select("code = 'code-4001'")).isEmpty();
        assertThatThrownBy(() -> select("code = 'code-4000'")).hasMessageContaining("checksum");
    }
}
