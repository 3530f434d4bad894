package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.daybook.catalog.CatalogSnapshot;
import dev.daybook.catalog.RunRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Stops real processes at random moments of a run. {@code -Dkills=200} asks for more rounds. */
@DisabledOnOs(OS.WINDOWS)
class CrashTest extends CatalogFixture {
    private static final int KILLS = Integer.getInteger("kills", 2);
    private static final int ROWS = 3000;
    private static final List<String> DESTINATIONS = List.of("out/2026-01/a.parquet", "out/b.csv", "out/c.csv.gz");
    private static final List<String> DATASETS = List.of("with_parquet", "with_csv", "alone");
    private static final String RUN = "run close --period 2026-01";

    private final Random random = new Random(Long.getLong("seed", 1));
    private final Multiset<String> moments = TreeMultiset.create();

    /** Each row of a run's input has this amount, so that an output tells which run wrote it. */
    private int generation;

    @Test
    void whateverIsPublishedIsWholeAndTheNextRunClearsTheRest(@TempDir Path scratch) throws Exception {
        workspace.project("""
                - {type: output, destination: 'out/{{period}}/a.parquet', register_as_dataset: with_parquet}
                - {type: output, destination: out/b.csv, register_as_dataset: with_csv}
                - {type: output, register_as_dataset: alone}
                - {type: output, destination: out/c.csv.gz}
                """);
        List<String> command = ChildJvm.command(List.of("-Djava.io.tmpdir=" + scratch), CommandLoop.class);
        for (int round = 0; round < KILLS; round++) {
            boolean kill = round % 5 != 1;
            assertTimeoutPreemptively(Duration.ofMinutes(5), () -> stopARun(command, kill));
        }
        System.out.println("stopped after so many of 6 steps of publishing: " + moments);
    }

    private void stopARun(List<String> command, boolean kill) throws IOException, InterruptedException {
        nextGeneration();
        List<String> files;
        try (CommandLoop child = new CommandLoop(command)) {
            child.run(workspace, RUN).success();
            files = workspace.files();
            nextGeneration();
            stop(child, kill);
        }
        List<Integer> seen = generations();
        // Publishing goes in order, so no output is newer than one before it.
        assertThat(seen).isSubsetOf(generation - 1, generation).isSortedAccordingTo(Comparator.reverseOrder());
        int published = Collections.frequency(seen, generation);
        moments.add((kill ? "killed " : "terminated ") + published);
        if (!kill) {
            assertThat(published).as("a destination without its version").isNotIn(1, 3);
            assertThat(workspace.files()).isEqualTo(files);
        }

        nextGeneration();
        succeed(RUN);
        assertThat(generations()).containsOnly(generation);
        assertThat(workspace.files()).isEqualTo(files);
        assertThat(catalog(CatalogSnapshot::runs)).noneMatch(run -> run.status() == RunRecord.Status.RUNNING);
        succeed("vacuum --keep 1");
        assertThat(dataFiles()).hasSameSizeAs(DATASETS);
    }

    /** Aims by the run's own progress: so many changes to its folders, and then up to a few milliseconds. */
    private void stop(CommandLoop child, boolean kill) throws IOException, InterruptedException {
        int changes = random.nextInt(13);
        long pause = random.nextInt(1 << (14 + random.nextInt(11)));
        try (WatchService watcher = root.getFileSystem().newWatchService()) {
            for (String folder : List.of("out", "out/2026-01", ".daybook/data")) {
                workspace.path(folder).register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            }
            child.send(workspace, RUN);
            while (changes > 0) {
                WatchKey key = watcher.take();
                changes -= key.pollEvents().size();
                key.reset();
            }
            LockSupport.parkNanos(pause);
            boolean sent = kill
                    ? child.process().toHandle().destroyForcibly()
                    : child.process().toHandle().destroy();
            assertThat(sent).isTrue();
            child.process().waitFor();
        }
    }

    private void nextGeneration() {
        ledger(Collections.nCopies(ROWS, "2026-01,cash," + ++generation).toArray(String[]::new));
    }

    /** Of each destination and latest version, in the order of publishing. Older versions are checked to be whole too. */
    private List<Integer> generations() {
        return List.of(
                generationOf(DESTINATIONS.get(0)),
                latest(DATASETS.get(0)),
                generationOf(DESTINATIONS.get(1)),
                latest(DATASETS.get(1)),
                latest(DATASETS.get(2)),
                generationOf(DESTINATIONS.get(2)));
    }

    private int latest(String dataset) {
        List<Integer> all = catalog(catalog -> catalog.versions(dataset)).stream()
                .map(version ->
                        generationOf(Iterables.getOnlyElement(version.slices()).file()))
                .toList();
        assertThat(all).isSorted().doesNotHaveDuplicates();
        return Iterables.getLast(all);
    }

    private int generationOf(String file) {
        assertThat(workspace.rows(file, "COUNT(*), COUNT(DISTINCT amount)"))
                .as(file)
                .containsExactly(ROWS + "|1");
        return Integer.parseInt(workspace.rows(file, "MIN(amount)::INT").get(0));
    }
}
