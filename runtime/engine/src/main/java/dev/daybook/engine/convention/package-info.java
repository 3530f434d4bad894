/** The columnar calling convention: Calcite nodes that know how to become operators. */
@NullMarked
package dev.daybook.engine.convention;

import org.jspecify.annotations.NullMarked;
