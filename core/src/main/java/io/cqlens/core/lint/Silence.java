package io.cqlens.core.lint;

/** What a comment such as {@code -- cqlens: ignore full-table-scan -- twenty rows} says about one statement. */
record Silence(String rule, String reason) {}
