package dev.daybook.adapters.spark;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.SystemFaults;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds Spark: the one that {@code SPARK_HOME} names, or else jars that Maven fetches on first use. */
final class SparkInstallation {
    static final String HINT =
            "Set SPARK_HOME to an installation of Spark 4, or leave it unset and have Maven (mvn) on the PATH.";

    private static final String VERSION = "4.3.0";

    /** What Spark's own scripts open to it. */
    private static final List<String> OPENED = List.of(
            "java.lang",
            "java.lang.invoke",
            "java.lang.reflect",
            "java.io",
            "java.net",
            "java.nio",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "jdk.internal.ref",
            "sun.nio.ch",
            "sun.nio.cs",
            "sun.security.action",
            "sun.util.calendar");

    private SparkInstallation() {}

    /** The command that does what {@code spark-submit} does. */
    static List<String> submitCommand() throws IOException, InterruptedException {
        Optional<Path> home = folderNamedBy("SPARK_HOME");
        if (home.isPresent()) {
            return List.of(home.get().resolve("bin/spark-submit").toString());
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + localHeap(),
                "-XX:+UseParallelGC",
                "-Dio.netty.tryReflectionSetAccessible=true"));
        OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(List.of("-cp", jars() + File.separator + "*", "org.apache.spark.deploy.SparkSubmit"));
        return command;
    }

    /** Half of our own, which is mostly idle meanwhile. */
    static String localHeap() {
        return Math.max(1024, Runtime.getRuntime().maxMemory() >> 21) + "m";
    }

    private static Optional<Path> folderNamedBy(String variable) {
        return Optional.ofNullable(Strings.emptyToNull(System.getenv(variable)))
                .map(name -> Path.of(name).toAbsolutePath());
    }

    private static Path jars() throws IOException, InterruptedException {
        Path cache = folderNamedBy("XDG_CACHE_HOME")
                .orElse(Path.of(System.getProperty("user.home"), ".cache"))
                .resolve("daybook");
        Path jars = cache.resolve("spark-" + VERSION);
        if (!Files.isDirectory(jars)) {
            try {
                fetch(Files.createTempDirectory(Files.createDirectories(cache), "fetch"), jars);
            } catch (IOException e) {
                throw SystemFaults.writing(jars.toString(), e);
            }
        }
        return jars;
    }

    private static void fetch(Path scratch, Path jars) throws IOException, InterruptedException {
        System.err.println("daybook: fetching Spark " + VERSION + " into " + jars + ", which is done once");
        try (InputStream pom = requireNonNull(SparkInstallation.class.getResourceAsStream("fetch-spark.xml"))) {
            Files.copy(pom, scratch.resolve("pom.xml"));
            ProcessBuilder maven = new ProcessBuilder("mvn", "--quiet", "--batch-mode", "-Dspark.version=" + VERSION);
            Optional<String> failure = SparkProcess.await(maven, scratch, "Maven");
            if (failure.isPresent()) {
                throw Fault.of(ErrorCode.SPARK_FAILED, "Maven could not fetch Spark: " + failure.get())
                        .withHint(HINT)
                        .toException();
            }
            Files.move(scratch.resolve("target/dependency"), jars, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            // Another run may have fetched it meanwhile.
            if (!Files.isDirectory(jars)) {
                throw e;
            }
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
