package dev.daybook;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.daybook.engine.flow.Execution;
import java.time.LocalDate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What to run, and how. Each method that sets something returns a changed copy. */
public final class RunRequest {
    /** Each thread has state of its own, so a mistyped count could fill the memory. */
    public static final int MAX_THREADS = 1024;

    private final String project;
    private final @Nullable String period;
    private @Nullable LocalDate asOf;
    private boolean dryRun;
    private boolean allowEmpty;
    private boolean fullRefresh;
    private boolean allProjects;
    private boolean onSpark;
    private @Nullable String sparkMaster;
    private boolean optimized = true;
    private int threads = Execution.defaultThreads();
    private ProgressListener progress = (done, total) -> {};

    /** Hears how many bytes of its source files a run has been through. It is called often, from several threads. */
    public interface ProgressListener {
        void update(long done, long total);
    }

    private RunRequest(String project, @Nullable String period) {
        this.project = project;
        this.period = period;
    }

    /** The period may be null if every dataset of the project is a snapshot. */
    public static RunRequest of(String project, @Nullable String period) {
        return new RunRequest(requireNonNull(project), period);
    }

    /** Every project of the workspace, for {@link Daybook#runSeries}. */
    public static RunRequest ofAll(@Nullable String period) {
        return new RunRequest("", period).with(copy -> copy.allProjects = true);
    }

    /** The same settings, for one project and period. */
    public RunRequest forRun(String otherProject, @Nullable String otherPeriod) {
        return copiedTo(new RunRequest(otherProject, otherPeriod));
    }

    /** Drops the periods that registered datasets hold from other runs, once everything that was asked for has succeeded. */
    public RunRequest withFullRefresh(boolean value) {
        return with(copy -> copy.fullRefresh = value);
    }

    /** Reads bitemporal datasets as they stood on this day, and not on the period's first. */
    public RunRequest withAsOf(@Nullable LocalDate day) {
        return with(copy -> copy.asOf = day);
    }

    /** Computes everything, and writes nothing. */
    public RunRequest withDryRun(boolean value) {
        return with(copy -> copy.dryRun = value);
    }

    /** Runs even if the input has no rows in the period. */
    public RunRequest withAllowEmpty(boolean value) {
        return with(copy -> copy.allowEmpty = value);
    }

    /** False runs the plan exactly as lowered, with no rule applied. */
    public RunRequest withOptimized(boolean value) {
        return with(copy -> copy.optimized = value);
    }

    /** Computes it on Apache Spark: on the cluster at this master URL, or with null on this machine. */
    public RunRequest withSpark(@Nullable String master) {
        return with(copy -> {
            copy.onSpark = true;
            copy.sparkMaster = master;
        });
    }

    public boolean runsOnSpark() {
        return onSpark;
    }

    public @Nullable String sparkMaster() {
        return sparkMaster;
    }

    public RunRequest withThreads(int count) {
        checkArgument(count > 0 && count <= MAX_THREADS, "a run needs from 1 to %s threads", MAX_THREADS);
        return with(copy -> copy.threads = count);
    }

    public RunRequest withProgress(ProgressListener listener) {
        return with(copy -> copy.progress = listener);
    }

    public String project() {
        return project;
    }

    public @Nullable String period() {
        return period;
    }

    public @Nullable LocalDate asOf() {
        return asOf;
    }

    public boolean isDryRun() {
        return dryRun;
    }

    public boolean isFullRefresh() {
        return fullRefresh;
    }

    public boolean isForAllProjects() {
        return allProjects;
    }

    public boolean allowsEmpty() {
        return allowEmpty;
    }

    public boolean optimized() {
        return optimized;
    }

    public int threads() {
        return threads;
    }

    public ProgressListener progress() {
        return progress;
    }

    private RunRequest with(Consumer<RunRequest> change) {
        RunRequest copy = forRun(project, period);
        copy.allProjects = allProjects;
        change.accept(copy);
        return copy;
    }

    private RunRequest copiedTo(RunRequest copy) {
        copy.fullRefresh = fullRefresh;
        copy.onSpark = onSpark;
        copy.sparkMaster = sparkMaster;
        copy.asOf = asOf;
        copy.dryRun = dryRun;
        copy.allowEmpty = allowEmpty;
        copy.optimized = optimized;
        copy.threads = threads;
        copy.progress = progress;
        return copy;
    }
}
