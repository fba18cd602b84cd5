/** Tells which statements Cassandra would refuse. It says so only where versions 4.0, 4.1 and 5.0 all do. */
@NullMarked
package io.cqlens.core.validity;

import org.jspecify.annotations.NullMarked;
