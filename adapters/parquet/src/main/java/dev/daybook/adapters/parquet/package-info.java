/** Parquet files, read and written in bulk. Apache Parquet supplies the footer, the page headers and the rare encodings; plain and dictionary pages are decoded and encoded here, a vector at a time. */
@NullMarked
package dev.daybook.adapters.parquet;

import org.jspecify.annotations.NullMarked;
