/** Reads the figures of each table from the output of {@code nodetool tablestats}. */
@NullMarked
package io.cqlens.ingest.tablestats;

import org.jspecify.annotations.NullMarked;
