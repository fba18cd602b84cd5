/** Knows how migration tools lay out their files: the order, the down sections and the changelogs. */
@NullMarked
package io.cqlens.core.lint.migration;

import org.jspecify.annotations.NullMarked;
