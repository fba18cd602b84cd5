package io.cqlens.core.lint;

/** A line of a file, and the range of its characters that belongs to a statement. */
public record MarkedLine(int number, String text, int from, int to) {}
