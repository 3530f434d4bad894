package dev.daybook.adapters.io;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.type.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** Writes one file format. Staging, syncing and publishing the file are the caller's work. */
public interface OutputWriter {
    /** The endings of this format's file names, in lower case and with the dot. */
    List<String> endings();

    /**
     * Checks an output's options.
     *
     * @throws DaybookException with an {@code INVALID_DEFINITION} fault for each that is unknown or has a bad value
     */
    void validate(Map<String, String> options);

    /** Starts a file on a buffered stream, which the caller closes. */
    FileEncoder create(OutputStream out, List<Column> columns, Map<String, String> options) throws IOException;
}
