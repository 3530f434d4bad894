package dev.daybook.tests.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.sun.management.UnixOperatingSystemMXBean;
import dev.daybook.cli.Main;
import dev.daybook.engine.flow.Memory;
import dev.daybook.jdbc.user.Credentials;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** {@code daybook serve} in a process with a heap of 512 MB, which says what it holds whenever it is asked. */
final class WatchedServer implements AutoCloseable {
    private final Process process;
    private final BufferedReader output;
    private final int port;

    /** The heap is measured after a collection; the budget is what the engine has counted. */
    record Sample(long heapMegabytes, long budgetBytes, long threads, long openFiles, long cpuSeconds) {}

    WatchedServer(Path root, Credentials user, String... options) throws IOException {
        ProcessBuilder builder = Programs.builder(
                Programs.java(entry -> true),
                List.of("-Xmx512m", WatchedServer.class.getName(), "-w", root.toString(), "serve", "--port", "0"),
                List.of(options));
        builder.environment().putAll(Map.of("DAYBOOK_USER", user.name(), "DAYBOOK_PASSWORD", user.password()));
        process = builder.start();
        output = process.inputReader(UTF_8);
        assertThat(output.readLine()).startsWith("Serving");
        port = URI.create(output.readLine().strip().substring("jdbc:".length())).getPort();
        assertThat(output.readLine()).startsWith("Ctrl-C");
    }

    public static void main(String[] arguments) throws IOException {
        new Thread(() -> Main.main(arguments)).start();
        UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        while (System.in.read() >= 0) {
            System.gc();
            System.out.printf(
                    "%d %d %d %d %d%n",
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20,
                    Memory.Budget.HEAP.used(),
                    ManagementFactory.getThreadMXBean().getThreadCount(),
                    system.getOpenFileDescriptorCount(),
                    TimeUnit.NANOSECONDS.toSeconds(system.getProcessCpuTime()));
        }
        System.exit(0);
    }

    int port() {
        return port;
    }

    /** Fails if the server has printed anything else, which would be a fault of its own. */
    Sample sample() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        String line = output.readLine();
        assertThat(line).matches("[\\d ]+");
        long[] figures =
                Splitter.on(' ').splitToStream(line).mapToLong(Long::parseLong).toArray();
        return new Sample(figures[0], figures[1], figures[2], figures[3], figures[4]);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
