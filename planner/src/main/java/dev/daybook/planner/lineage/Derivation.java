package dev.daybook.planner.lineage;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import java.util.List;

/**
 * What lies behind a value.
 *
 * @param origins for each source column, the operations that read it or computed with it; 0 is the project's input
 * @param formulas the assignments whose results flow into it
 */
public record Derivation(ImmutableSetMultimap<Origin, Integer> origins, ImmutableSet<Formula> formulas) {
    static final Derivation NONE = new Derivation(ImmutableSetMultimap.of(), ImmutableSet.of());

    /** A column of a dataset that the project reads. */
    public record Origin(String dataset, String column, Role role) {}

    /** How an operation computes a working column. */
    public record Formula(int operation, String column, String text) {}

    static Derivation of(List<Derivation> parts) {
        ImmutableSetMultimap.Builder<Origin, Integer> origins = ImmutableSetMultimap.builder();
        ImmutableSet.Builder<Formula> formulas = ImmutableSet.builder();
        for (Derivation part : parts) {
            origins.putAll(part.origins);
            formulas.addAll(part.formulas);
        }
        return new Derivation(origins.build(), formulas.build());
    }

    Derivation and(Derivation other) {
        return of(List.of(this, other));
    }

    /** After an operation has used the value in some role. What had already stopped being a value stays as it was. */
    Derivation usedAs(Role role, int operation) {
        ImmutableSetMultimap.Builder<Origin, Integer> used = ImmutableSetMultimap.builder();
        origins.asMap().forEach((origin, operations) -> {
            if (origin.role() == Role.VALUE) {
                Origin now = new Origin(origin.dataset(), origin.column(), role);
                used.putAll(now, operations).put(now, operation);
            } else {
                used.putAll(origin, operations);
            }
        });
        return new Derivation(used.build(), role == Role.VALUE ? formulas : ImmutableSet.of());
    }
}
