/** The rules that only {@code lint} runs, since they are about statements that have not reached a cluster. */
@NullMarked
package io.cqlens.core.rules.gate;

import org.jspecify.annotations.NullMarked;
