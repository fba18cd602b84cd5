/** Finds the minutes in which a table's traffic changed, and who changed it. */
@NullMarked
package io.cqlens.core.change;

import org.jspecify.annotations.NullMarked;
