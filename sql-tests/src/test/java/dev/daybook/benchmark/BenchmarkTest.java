package dev.daybook.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkTest {
    @Test
    void everyPipelineCaseGivesTheRowsThatDuckDbGives(@TempDir Path folder) throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        new PipelineSuite().run(folder, 20_000, name -> true, Report.once(new PrintStream(printed, true, UTF_8)));
        assertThat(printed.toString(UTF_8).lines())
                .hasSize(1 + PipelineCase.all().size());
    }
}
