/** Runs a plan's SQL on Apache Spark, in Spark's own process. Nothing here is compiled against Spark, whose libraries clash with ours. */
@NullMarked
package dev.daybook.adapters.spark;

import org.jspecify.annotations.NullMarked;
