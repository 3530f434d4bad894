package dev.daybook.adapters.spark;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.export.SqlExecutor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Submits a job, and waits for its driver to end. */
final class SparkProcess {
    private static final Pattern ON_THIS_MACHINE =
            Pattern.compile("local(\\[.*)?|local-cluster\\[.*|spark://(localhost|127\\.0\\.0\\.1):\\d+");
    private static final String LOOPBACK = "127.0.0.1";
    private static final int SECONDS_TO_STOP = 10;

    private SparkProcess() {}

    /** Returns a line on how the process ended, for when the job itself could not say. */
    static String run(SqlExecutor.Job job) throws IOException, InterruptedException {
        String master = requireNonNullElse(job.cluster(), "local[" + job.threads() + "]");
        List<String> command = new ArrayList<>(SparkInstallation.submitCommand());
        command.addAll(List.of("--master", master, "--deploy-mode", "client", "--name", "daybook"));
        List<String> settings = new ArrayList<>(List.of("spark.sql.catalogImplementation=in-memory"));
        ProcessBuilder builder = new ProcessBuilder(command);
        if (ON_THIS_MACHINE.matcher(master).matches()) {
            builder.environment().put("SPARK_LOCAL_IP", LOOPBACK);
            settings.addAll(List.of(
                    "spark.ui.enabled=false",
                    "spark.driver.host=" + LOOPBACK,
                    "spark.driver.bindAddress=" + LOOPBACK,
                    "spark.sql.shuffle.partitions=" + 4 * job.threads()));
        }
        if (job.cluster() == null) {
            settings.add("spark.driver.memory=" + SparkInstallation.localHeap());
        }
        settings.forEach(setting -> command.addAll(List.of("--conf", setting)));
        command.addAll(Splitter.on(CharMatcher.whitespace())
                .omitEmptyStrings()
                .splitToList(System.getenv().getOrDefault("DAYBOOK_SPARK_OPTS", "")));
        command.addAll(List.of(
                "--class",
                SparkJob.class.getName(),
                pack(job.folder()).toUri().toString(),
                job.folder().toString()));
        return await(builder, job.folder(), "Spark").orElse("it ended early");
    }

    private static Path pack(Path folder) throws IOException {
        Path jar = folder.resolve("daybook-job.jar");
        String name = SparkJob.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
                InputStream code = requireNonNull(SparkJob.class.getResourceAsStream("/" + name))) {
            out.putNextEntry(new JarEntry(name));
            code.transferTo(out);
        }
        return jar;
    }

    /** Runs a program in a folder. If it fails, returns its status and the first line of its output that tells of an error. */
    static Optional<String> await(ProcessBuilder builder, Path folder, String program)
            throws IOException, InterruptedException {
        Path log = folder.resolve("output.log");
        Process process;
        try {
            process = builder.directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw Fault.of(ErrorCode.SPARK_FAILED, "cannot start " + program + ": " + e.getMessage())
                    .withHint(SparkInstallation.HINT)
                    .toException();
        }
        try {
            if (process.waitFor() == 0) {
                return Optional.empty();
            }
        } finally {
            process.destroy();
            if (!process.waitFor(SECONDS_TO_STOP, TimeUnit.SECONDS)) {
                process.destroyForcibly();
            }
        }
        try (Stream<String> lines = Files.lines(log, StandardCharsets.ISO_8859_1)) {
            return Optional.of("it ended with status " + process.exitValue()
                    + lines.filter(Pattern.compile("ERROR|Error|Exception").asPredicate())
                            .findFirst()
                            .map(line -> ": " + line)
                            .orElse(""));
        }
    }
}
