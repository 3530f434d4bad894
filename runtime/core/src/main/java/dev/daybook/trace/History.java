package dev.daybook.trace;

import java.util.List;
import java.util.Map;

/**
 * What became of one row.
 *
 * @param events in order; the first made the row
 * @param values its business columns after the last event, those that are NULL left out
 */
public record History(List<Event> events, Map<String, Object> values) {}
