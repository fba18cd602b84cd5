/** Decodes the records of the probe's ring. */
@NullMarked
package io.cqlens.ingest.probe;

import org.jspecify.annotations.NullMarked;
