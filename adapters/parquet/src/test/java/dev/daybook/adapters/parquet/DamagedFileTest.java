package dev.daybook.adapters.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.adapters.vector.LongVector;
import dev.daybook.planner.type.ColumnType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedFileTest {
    @TempDir
    Path folder;

    @Test
    void aTruncatedFileIsBadData() throws Exception {
        byte[] whole = Files.readAllBytes(Samples.allTypes(file(), 100, 100, "false"));

        for (int length : new int[] {0, 3, 12, whole.length / 2, whole.length - 1}) {
            Files.write(file(), Arrays.copyOf(whole, length));
            assertBadData();
        }
    }

    @Test
    void aChangedByteInAPageThatWeWroteFailsItsChecksum() throws Exception {
        ParquetFiles.write(
                file(),
                ColumnType.INTEGER,
                List.of(new LongVector(LongStream.range(0, 500).toArray(), null)));
        byte[] bytes = Files.readAllBytes(file());
        bytes[200]++;
        Files.write(file(), bytes);

        assertBadData("column \"v\"", "checksum");
    }

    @Test
    void aChunkThatIsCopiedIsHeldToItsChecksumsAndItsLength() throws Exception {
        ParquetFiles.write(
                file(),
                ColumnType.INTEGER,
                List.of(new LongVector(LongStream.range(0, 500).toArray(), null)));
        byte[] bytes = Files.readAllBytes(file());
        // Some writers left the dictionary out of a chunk's length.
        ParquetFiles.editFooter(
                file(),
                footer -> footer.getRow_groups().get(0).getColumns().get(0).getMeta_data().total_compressed_size -= 9);
        assertThatThrownBy(this::copyChunk).hasMessageContainingAll("BAD_DATA", "cut short");

        bytes[200]++;
        Files.write(file(), bytes);
        assertThatThrownBy(this::copyChunk).hasMessageContainingAll("BAD_DATA", "checksum");
    }

    private void copyChunk() throws IOException {
        ((Chunk) ParquetFiles.open(file()).splits().get(0).chunk(0).orElseThrow())
                .writeTo(OutputStream.nullOutputStream());
    }

    @Test
    void aFooterThatNestsWithoutEndIsBadData() throws Exception {
        byte[] nested = new byte[1 << 20];
        Arrays.fill(nested, (byte) 0xFC);
        Words.putInt(nested, nested.length - 8, nested.length - 12);
        Words.putInt(nested, nested.length - 4, Footer.MAGIC);
        Files.write(file(), nested);
        assertBadData();
    }

    @Test
    void aPageIndexThatContradictsItselfOrItsChunkProvesNothing() throws Exception {
        Samples.fromParquetJava(
                file(),
                WriterVersion.PARQUET_1_0,
                "optional binary v (STRING);",
                1400,
                (group, row) -> group.append("v", "m" + row % 9));
        byte[] whole = Files.readAllBytes(file());
        assertThat(ParquetFiles.open(file()).splits().get(0).pages(0)).hasSize(2);
        ColumnChunk chunk = Footer.read(file(), "")
                .metadata()
                .getRow_groups()
                .get(0)
                .getColumns()
                .get(0);
        int start = (int) chunk.getColumn_index_offset();

        for (Consumer<ColumnIndex> edit :
                List.<Consumer<ColumnIndex>>of(index -> index.getNull_pages().set(1, true), index -> {
                    index.getMin_values().set(1, ByteBuffer.allocate(0));
                    index.getMax_values().set(1, ByteBuffer.allocate(0));
                })) {
            ColumnIndex index = Util.readColumnIndex(new ByteArrayInputStream(whole, start, whole.length));
            edit.accept(index);
            ByteArrayOutputStream edited = new ByteArrayOutputStream();
            Util.writeColumnIndex(index, edited);
            Files.write(
                    file(),
                    ByteBuffer.wrap(whole.clone())
                            .put(start, edited.toByteArray())
                            .array());
            assertThat(ParquetFiles.open(file()).splits().get(0).pages(0)).isEmpty();
        }
    }

    @Test
    void aRowCountThatItsColumnsContradictIsBadData() throws Exception {
        DuckDb.write(file(), "SELECT * FROM range(5)");
        ParquetFiles.editFooter(file(), footer -> footer.getRow_groups().get(0).setNum_rows(4));

        assertBadData("footer");
    }

    @Test
    void textThatIsNotUtf8IsBadData() throws Exception {
        Samples.fromParquetJava(
                file(),
                WriterVersion.PARQUET_1_0,
                "required binary v (STRING);",
                1,
                (group, row) ->
                        group.append("v", Binary.fromConstantByteArray("café".getBytes(StandardCharsets.ISO_8859_1))));

        assertBadData("column \"v\"", "UTF-8");
    }

    @Test
    void aDecimalBeyondItsPrecisionIsBadData() throws Exception {
        Samples.fromParquetJava(
                file(),
                WriterVersion.PARQUET_1_0,
                "required int32 v (DECIMAL(4,2));",
                1,
                (group, row) -> group.append("v", 12_345));

        assertBadData("123.45", "decimal(4,2)");
    }

    @Test
    void aMissingFileIsTheSystemsFailure() {
        assertThatThrownBy(() -> ParquetFiles.open(file())).isInstanceOf(NoSuchFileException.class);
    }

    private Path file() {
        return folder.resolve("ledger.parquet");
    }

    private void assertBadData(String... mentions) {
        assertThatThrownBy(() -> ParquetFiles.batches(file()))
                .hasMessageStartingWith("error[BAD_DATA]: ledger.parquet")
                .satisfies(e -> assertThat(mentions).allMatch(e.getMessage()::contains));
    }
}
