/** Finds and reads the files of an application's repository that {@code lint} checks. */
@NullMarked
package io.cqlens.ingest.project;

import org.jspecify.annotations.NullMarked;
