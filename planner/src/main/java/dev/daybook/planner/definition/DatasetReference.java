package dev.daybook.planner.definition;

import dev.daybook.planner.error.Text;
import org.jspecify.annotations.Nullable;

/** Names a dataset: at the pinned version, or else at its highest active one. */
public record DatasetReference(Text datasetId, @Nullable Integer version, AsOf asOf) {}
