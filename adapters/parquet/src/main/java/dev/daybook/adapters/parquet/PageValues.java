package dev.daybook.adapters.parquet;

import dev.daybook.adapters.vector.Vector;

/** The values of a page that are not NULL, numbered from zero. Successive calls move forward only. */
interface PageValues {
    Vector range(int from, int count);

    /** The values at the given ascending positions. */
    Vector pick(int[] positions);
}
