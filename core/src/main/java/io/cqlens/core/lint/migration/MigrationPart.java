package io.cqlens.core.lint.migration;

/**
 * A stretch of a migration at whose end a statement ends, with or without a semicolon.
 *
 * @param start its offset in the file
 * @param text as long as in the file, with the tool's own markup blanked
 * @param down whether it undoes the migration
 */
public record MigrationPart(int start, String text, boolean down) {}
