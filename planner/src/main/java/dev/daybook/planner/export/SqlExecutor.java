package dev.daybook.planner.export;

import dev.daybook.planner.error.DaybookException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs scripts on another engine. It is found by {@link java.util.ServiceLoader}. */
public interface SqlExecutor {
    SqlTarget target();

    /**
     * Runs a script until a step fails. Interrupting the calling thread cancels it.
     *
     * @throws DaybookException if the engine cannot be started
     */
    Outcome run(Job job) throws IOException, InterruptedException;

    /**
     * What to run, and where.
     *
     * @param folder for the job's files; the engine's machines must all see it under this path
     * @param cluster the cluster's address, or null to run on this machine
     */
    record Job(Script script, Path folder, @Nullable String cluster, int threads) {}

    /**
     * How a job ended.
     *
     * @param files by tree, for the outputs and assertions that are complete, the Parquet files of their rows in order
     * @param stop null if every step was done
     */
    record Outcome(Map<Integer, List<Path>> files, @Nullable Stop stop) {}

    /** Why a tree, and those after it, were not computed. */
    record Stop(int tree, DaybookException cause) {}
}
