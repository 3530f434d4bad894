package dev.daybook.planner.lowering;

import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.error.Faults;
import dev.daybook.planner.type.Column;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Lets validation go on past a fault, without reporting the faults that merely follow from it. */
final class Checks {
    private final Faults faults = new Faults();
    private final Set<String> doubtfulNames = new HashSet<>();
    private boolean allNamesDoubtful;
    private boolean partial;

    void add(Fault fault) {
        if (!followsFromEarlierFault(fault)) {
            faults.add(fault);
        }
    }

    /** The result of {@code work}, or empty after noting its faults. */
    <T> Optional<T> attempt(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (DaybookException e) {
            e.faults().forEach(this::add);
            return Optional.empty();
        }
    }

    /** Checks what is left of a faulty operation. */
    void inPart(Runnable work) {
        partial = true;
        try {
            work.run();
        } finally {
            partial = false;
        }
    }

    /** Whether the operation being checked has faults of form, such as a repeated name, that are reported already. */
    boolean isPartial() {
        return partial;
    }

    /** Notes a column or an alias that a faulty definition would have introduced. */
    void doubt(String name) {
        doubtfulNames.add(Column.key(name));
    }

    /** Notes that the input's columns are not known. */
    void doubtAllNames() {
        allNamesDoubtful = true;
    }

    boolean isDoubtful(String name) {
        return allNamesDoubtful || doubtfulNames.contains(Column.key(name));
    }

    Set<String> doubtfulNames() {
        return Set.copyOf(doubtfulNames);
    }

    void throwIfAny() {
        faults.throwIfAny();
    }

    private boolean followsFromEarlierFault(Fault fault) {
        // The part that could not be read may be the type or the period that would have allowed these.
        if (partial && (fault.code() == ErrorCode.EXTRA_COLUMNS || fault.code() == ErrorCode.SELF_APPEND)) {
            return true;
        }
        if (fault.code() != ErrorCode.COLUMN_NOT_FOUND || fault.operation() == 0) {
            return false;
        }
        String message = Column.key(fault.message());
        return allNamesDoubtful
                || doubtfulNames.stream()
                        .anyMatch(name ->
                                message.contains("uses \"" + name + "\"") || message.contains("uses \"" + name + "."));
    }
}
