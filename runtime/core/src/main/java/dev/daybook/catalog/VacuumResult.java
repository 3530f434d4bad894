package dev.daybook.catalog;

import java.util.List;
import java.util.Map;

/**
 * What a vacuum did.
 *
 * @param removed the numbers of the versions that are gone, by dataset
 * @param filesInUse files that no version needs, but that a query or run may still be reading; the next vacuum takes them
 */
public record VacuumResult(Map<String, List<Integer>> removed, int filesDeleted, long bytesFreed, int filesInUse) {}
