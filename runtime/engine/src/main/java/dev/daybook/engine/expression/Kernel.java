package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.FlatVector;
import org.jspecify.annotations.Nullable;

/** A quick way to a function's results, for operands that fit longs. It never raises an error. */
interface Kernel {
    /** The results, or null to leave these rows to the boxed function, as when a value overflows or is invalid. */
    @Nullable
    FlatVector apply(Operands operands);
}
