package dev.daybook.engine.flow;

/** Hears how far a run has got, from any thread. */
public interface Progress {
    Progress IGNORED = (done, total) -> {};

    /** Both numbers are bytes of source files. */
    void update(long done, long total);
}
