package dev.daybook.planner.error;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Collects faults so that validation can report all of them at once. */
public final class Faults {
    private final Set<Fault> found = new LinkedHashSet<>();

    public void add(Fault fault) {
        found.add(fault);
    }

    public void addAll(Collection<Fault> faults) {
        found.addAll(faults);
    }

    /** The result of {@code work}, or empty after noting the faults that it threw. */
    public <T> Optional<T> attempt(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (DaybookException e) {
            addAll(e.faults());
            return Optional.empty();
        }
    }

    public List<Fault> list() {
        return List.copyOf(found);
    }

    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw new DaybookException(list());
        }
    }
}
