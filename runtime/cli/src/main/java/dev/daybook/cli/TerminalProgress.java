package dev.daybook.cli;

import dev.daybook.RunRequest;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error, if a person is watching and the run is long enough to want one. */
final class TerminalProgress implements RunRequest.ProgressListener, AutoCloseable {
    private static final long LEAST_BYTES = 16L << 20;
    private static final int MEGABYTE = 1 << 20;
    private static final int REDRAW_MILLIS = 100;
    private static final int WIDTH = 72;

    /** The launcher tells, since Java cannot ask whether standard error alone is a terminal. */
    private final boolean watched = Boolean.getBoolean("daybook.terminal");

    private final String project;
    private @Nullable ProgressBar bar;

    TerminalProgress(String project) {
        this.project = project;
    }

    @Override
    public void update(long done, long total) {
        if (watched && total >= LEAST_BYTES) {
            bar(total).stepTo(done);
        }
    }

    private static void draw(String line) {
        System.err.print("\r" + line);
        System.err.flush();
    }

    private synchronized ProgressBar bar(long total) {
        if (bar == null) {
            bar = new ProgressBarBuilder()
                    .setTaskName(project)
                    .setInitialMax(total)
                    .setUnit(" MB", MEGABYTE)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REDRAW_MILLIS)
                    // The library's own console takes over Ctrl-C, and the run could not clean up.
                    .setConsumer(new DelegatingProgressBarConsumer(TerminalProgress::draw, WIDTH))
                    .clearDisplayOnFinish()
                    .build();
        }
        return bar;
    }

    @Override
    public void close() {
        clear();
    }

    /** Removes the bar; the next update draws a new one. */
    synchronized void clear() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
