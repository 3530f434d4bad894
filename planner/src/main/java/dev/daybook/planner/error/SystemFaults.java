package dev.daybook.planner.error;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** Faults that give the operating system's reason for refusing a file. */
public final class SystemFaults {
    private SystemFaults() {}

    public static DaybookException reading(String name, IOException cause) {
        return of(ErrorCode.READ_FAILED, "cannot read " + name, cause);
    }

    public static DaybookException writing(String name, IOException cause) {
        return of(ErrorCode.WRITE_FAILED, "cannot write " + name, cause);
    }

    private static DaybookException of(ErrorCode code, String message, IOException cause) {
        return new DaybookException(List.of(Fault.of(code, message + ": " + reason(cause))), cause);
    }

    /** Java tells some reasons only by the exception's class. */
    public static String reason(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return "Permission denied";
        } else if (cause instanceof NoSuchFileException) {
            return "No such file or directory";
        } else if (cause instanceof FileAlreadyExistsException exists) {
            return "a file is in the way at " + exists.getFile();
        } else if (cause instanceof FileSystemException refused && refused.getReason() != null) {
            return refused.getReason();
        }
        return requireNonNullElse(cause.getMessage(), cause.toString());
    }
}
