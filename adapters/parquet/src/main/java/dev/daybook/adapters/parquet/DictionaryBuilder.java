package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.FlatVector;

/** The distinct values of a chunk being written, numbered as they first appear. No value given to it is NULL. */
sealed interface DictionaryBuilder permits NumberDictionary, BytesDictionary {
    /** An odd number with well-mixed bits: the high bits of a product with it depend on every bit of a key. */
    long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** The id of a row's value. */
    int add(FlatVector values, int row);

    /** Puts the id of each value in {@code ids}, from {@code offset}. */
    void addAll(FlatVector values, int[] ids, int offset);

    int size();

    /** Roughly the size of the dictionary's page. */
    long byteSize();

    FlatVector toVector();
}
