/** Finds the strings of a program that may hold CQL, and what the program does with them, without compiling it. */
@NullMarked
package io.cqlens.core.lint.code;

import org.jspecify.annotations.NullMarked;
