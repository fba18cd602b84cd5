/** What production really sends, and what a migration would take away from it. */
@NullMarked
package io.cqlens.core.production;

import org.jspecify.annotations.NullMarked;
