package dev.daybook.tests.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Other processes. */
final class Programs {
    private Programs() {}

    static List<String> jdkTool(String name) {
        return List.of(Path.of(System.getProperty("java.home"), "bin", name).toString());
    }

    /** A JVM that starts quickly, with some of the tests' class path after the given jars. */
    static List<String> java(Predicate<String> wanted, Path... jars) {
        String path = Stream.concat(
                        Arrays.stream(jars).map(Path::toString),
                        Splitter.on(File.pathSeparator)
                                .splitToStream(System.getProperty("java.class.path"))
                                .filter(wanted))
                .collect(joining(File.pathSeparator));
        return List.of(jdkTool("java").get(0), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", path);
    }

    @SafeVarargs
    static ProcessBuilder builder(List<String>... parts) {
        List<String> command = new ArrayList<>();
        for (List<String> part : parts) {
            command.addAll(part);
        }
        return new ProcessBuilder(command).redirectErrorStream(true);
    }

    /** All that a program prints, after checking that it succeeded. */
    static String run(ProcessBuilder builder, String input) throws IOException, InterruptedException {
        Process process = builder.start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
