package dev.daybook.adapters.io;

/** All of a split's values for one column, still encoded and compressed. Only its own format can look inside. */
public interface StoredChunk {}
